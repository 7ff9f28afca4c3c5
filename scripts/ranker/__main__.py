"""Train the weights that ship in semanno/annotate/ranker.json.

Usage: python -m scripts.ranker DATA_FOLDER
"""

import sys
from pathlib import Path

import msgspec

from scripts.ranker.examples import (
    OTHER_VOCABULARIES,
    gold_examples,
    model_made_examples,
    other_examples,
    unlearnt_cso_examples,
)
from scripts.ranker.fitting import fit_cso, fit_general
from semanno.annotate import Annotator
from semanno.annotate.ranker import WEIGHTS_FILE


def main(data: Path) -> None:
    learnt, others = Annotator("cso"), [other_examples(data, name) for name in OTHER_VOCABULARIES]
    rankers = {
        "general": fit_general(unlearnt_cso_examples(data), others),
        "cso": fit_cso(gold_examples(data, learnt) + model_made_examples(data, learnt)),
    }
    WEIGHTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(rankers)) + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
