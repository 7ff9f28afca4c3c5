"""Make ontologies/cso.ttl.gz from the copy of CSO 3.1 in its makers' wheel."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from semanno.folders import bundled
from semanno.vocabulary import load_vocabulary
from semanno.vocabulary.skos import write_skos

WHEEL = "cso-classifier==2.3.2"


def download_table(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:"]
    subprocess.run([*pip, "--dest", folder, WHEEL], check=True)
    table = folder / "cso-3.1.csv"  # Only the name tells the version.
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        table.write_bytes(wheel.read("classifier/models/cso.csv"))
    return table


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        vocabulary = load_vocabulary(download_table(Path(folder)), name="published")
    target = bundled("ontologies") / "cso.ttl.gz"
    write_skos(vocabulary, target)
    print(f"{target.name}: {len(vocabulary):,} concepts")


if __name__ == "__main__":
    main()
