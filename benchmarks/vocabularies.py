"""Check that published vocabularies load with their known counts, and come back equal from SKOS.

python benchmarks/vocabularies.py DATA_FOLDER
"""

import argparse
import sys
import tempfile
from pathlib import Path

from semanno.vocabulary import load_vocabulary
from semanno.vocabulary.skos import write_skos

# Concepts in use, and deprecated ones.
COUNTS = {
    "vocabularies/zoo/agrovoc-sample.rdf": (80, 0),
    "vocabularies/zoo/envo-basic.obo.gz": (3878, 445),
    "vocabularies/zoo/envo-polar.obo.gz": (668, 3),
    "vocabularies/zoo/ics-chart-zh.ttl.gz": (178, 0),
    "vocabularies/zoo/pizza-protege-owlxml.owl": (97, 0),
    "vocabularies/zoo/skosmos-cycle.ttl": (4, 0),
    "vocabularies/zoo/sweet-climate-labels.ttl": (28, 0),
    "vocabularies/zoo/uat-2014-skosxl-only.rdf.gz": (1920, 0),
    "vocabularies/zoo/uat-polyhierarchy-deprecated.rdf.gz": (2275, 97),
    "vocabularies/gcmd/vocab.derived.ttl.gz": (3552, 0),
    "cso/cso-3.1.csv.gz": (11176, 0),
    "cso/CSO.3.5.csv.zip": (11438, 0),
}


def check(path: Path, expected: tuple[int, int]) -> bool:
    vocabulary = load_vocabulary(path)
    with tempfile.TemporaryDirectory() as folder:
        write_skos(vocabulary, copy := Path(folder, "copy.ttl"))
        comes_back = load_vocabulary(copy).digest == vocabulary.digest
    counts = len(vocabulary), len(vocabulary.deprecated)
    verdict = f"expected {expected}" if counts != expected else "ok" if comes_back else "changed by SKOS"
    print(f"{path.name:40} {counts[0]:7,} in use {counts[1]:5,} deprecated  {verdict}")
    return verdict == "ok"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    passed = [check(data / name, expected) for name, expected in COUNTS.items()]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
