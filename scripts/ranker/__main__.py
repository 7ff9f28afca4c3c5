"""Train the weights that ship in semanno/annotate/ranker.json.

Usage: python -m scripts.ranker DATA_FOLDER
"""

import sys
from pathlib import Path

import msgspec

from scripts.ranker.examples import OTHER_VOCABULARIES, gold_examples, model_made_examples, other_examples
from scripts.ranker.fitting import fit_cso, fit_general
from semanno.annotate.ranker import ANY_SCHEME, WEIGHTS_FILE
from semanno.vocabulary import load_vocabulary


def main(data: Path) -> None:
    cso = gold_examples(data) + model_made_examples(data)
    others = [other_examples(data, name) for name in OTHER_VOCABULARIES]
    rankers = {ANY_SCHEME: fit_general(cso, others), load_vocabulary("cso").scheme.iri: fit_cso(cso)}
    WEIGHTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(rankers)) + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
