import pytest

from semanno.categories import Category, Examples, read_labelled
from semanno.errors import SemannoError
from semanno.papers import Paper


def labelled(path, **options):
    return {p.title: p.categories for p in Examples.of(read_labelled(path, **options)).papers}


@pytest.fixture
def folder(tmp_path):
    for name, title in [
        ("Oceans/a", "Reefs"),
        ("Oceans/b", "Both"),
        ("Trust/c", "Both"),
        ("Trust/d", "Keys"),
    ]:
        path = tmp_path / "set" / f"{name}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(title)
    return tmp_path / "set"


def test_a_folder_for_each_category(folder):
    assert labelled(folder) == {"Reefs": ("Oceans",), "Both": ("Oceans", "Trust"), "Keys": ("Trust",)}


def test_lptc_list_with_folders_files_and_inline_papers(folder):
    (folder.parent / "outside.txt").write_text("Outside")
    (folder / "list.xml").write_text(
        r"""<Categories>
        <Category name="Sea" relativePath="Oceans"/>
        <category><name>Security</name><papers>
          <paper relativePath=".\Trust" fileName="d.txt"/>
          <paper><title>Inline</title></paper>
          <paper fileName="../outside.txt"/>
          <paper fileName="gone.txt"/>
        </papers></category></Categories>"""
    )
    problems = []
    found = labelled(folder / "list.xml", on_problem=problems.append)
    assert found == {"Reefs": ("Sea",), "Both": ("Sea",), "Keys": ("Security",), "Inline": ("Security",)}
    assert [problem.place for problem in problems] == ["line 6", "line 7"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "1. Oceans: reefs, tides\n\n2. Trust\n"),
        ("a.csv", 'Our tracks\n\nTrack;DESCRIPTION\nOceans;"reefs, tides"\n;\nTrust;\n'),
        ("a.csv", 'category,description\nOceans,"reefs, tides"\nTrust\n'),
        ("a.json", '{\n"Oceans": "reefs, tides", "Trust": ""}'),
        ("a.jsonl", '{"name": "Oceans", "description": "reefs, tides"}\n{"name": "Trust"}\n'),
        ("a.xml", '<c><category name="Oceans" description="reefs, tides"/><category>Trust</category></c>'),
    ],
)
def test_names_and_descriptions(name, content, tmp_path):
    (tmp_path / name).write_text(content)
    assert list(read_labelled(tmp_path / name)) == [Category("Oceans", "reefs, tides"), Category("Trust")]


def test_labels_as_people_type_them():
    cells = ["Oceans", "Oceans", "ｏceans. ", "Trust", "Oceans, trust", "Law, ethics", "cs.AI cs.LG", ""]
    examples = Examples.of(Paper(id=str(n), title=str(n), categories=(cell,)) for n, cell in enumerate(cells))
    assert examples.labels == ["cs.AI", "cs.LG", "Law, ethics", "Oceans", "Trust"]
    assert examples.papers[4].categories == ("Oceans", "Trust")
    assert examples.unlabelled == ["7"]


def test_a_paper_in_plain_text_is_not_a_list_of_names(tmp_path):
    (tmp_path / "a.txt").write_text("Reefs\n\nAbstract: We dive.")
    assert [paper.abstract for paper in read_labelled(tmp_path / "a.txt")] == ["We dive."]


def test_a_missing_category_column_is_named(tmp_path):
    (tmp_path / "a.csv").write_text("title,group\nReefs,Oceans\nKeys,Trust\n")
    with pytest.raises(SemannoError, match="--column categories=HEADER"):
        labelled(tmp_path / "a.csv")
    assert labelled(tmp_path / "a.csv", columns={"categories": "group"})["Keys"] == ("Trust",)
