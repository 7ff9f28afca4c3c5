import csv

import pytest

from tests.categories.samples import PAPERS


@pytest.fixture
def sheet(tmp_path):
    with (tmp_path / "papers.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [(p.id, p.title, p.abstract, p.categories[0]) for p in PAPERS]
        csv.writer(file).writerows([("id", "title", "abstract", "category"), *rows])
    return tmp_path / "papers.csv"
