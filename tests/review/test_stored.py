import io
import shutil
from pathlib import Path

import msgspec
import pytest

from semanno.errors import SemannoError
from semanno.papers import paper_from_record
from semanno.review import Matching
from semanno.review.files.reading import read_upload_stream
from semanno.workspace import Workspace
from semanno.workspace.conferences import Conferences, StoredConference, publications_in
from tests.graph.samples import small_annotator

FORMAT_1 = Path(__file__).with_name("format-1")


def add(stored, name, text):
    return stored.add(read_upload_stream(io.BytesIO(text.encode()), name))


def is_within(stored, now):
    """Later versions may add to what was stored, but lose none of it."""
    if isinstance(stored, dict):
        return all(key in now and is_within(value, now[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(now) and all(map(is_within, stored, now))
    return stored == now


def test_format_1_opens_whole():
    stored = StoredConference(FORMAT_1)
    state, conference = stored.state(), stored.conference()
    files = [FORMAT_1 / "conference.json", *(FORMAT_1 / "uploads" / f"{key}.json" for key in state.uploads)]
    for file, content in zip(files, [state, *conference.uploads], strict=True):
        assert is_within(
            msgspec.json.decode(file.read_bytes()), msgspec.json.decode(msgspec.json.encode(content))
        )
    assert Matching(conference, state.rules, state.decisions).holds(state.assignment)


def test_a_newer_format_is_left_alone(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path / "c")
    (tmp_path / "c" / "conference.json").write_text('{"format": 2}')
    with pytest.raises(SemannoError, match="Install a newer semanno"):
        StoredConference(tmp_path / "c").add([])


def test_only_a_sound_and_full_newer_export_replaces_an_older_one(tmp_path):
    stored = Conferences(Workspace(tmp_path)).create("Test")

    def titles():
        return [paper.title for paper in stored.conference().submissions]

    add(stored, "papers.csv", "id,title,abstract\n1,A,Text.\n2,B,Text.\n3,C,Text.")
    assert add(stored, "papers (1).csv", "id,title,abstract\n1,A2,Text.\n2,B,Text.") == ["papers.csv"]
    assert titles() == ["A2", "B"]
    assert not add(stored, "papers (1).csv", "\0\1 broken")
    assert not add(stored, "titles.csv", "id,title\n1,A3\n2,B")
    assert not add(stored, "other track.csv", "id,title,abstract\n7,G,Text.")
    assert titles() == ["A3", "B", "G"]
    assert stored.conference().submissions[0].abstract == "Text."
    assert len(list((stored.folder / "uploads").iterdir())) == 4


def test_publications_come_from_the_workspace_and_a_backup_has_the_conference(tmp_path):
    workspace = Workspace(tmp_path / "w")
    papers = [paper_from_record({"title": name, "authors": [name]}) for name in ("Mia Ost", "Al Fry")]
    workspace.add(papers, annotator=small_annotator())
    stored = Conferences(workspace).create("Test")
    add(stored, "pc.csv", "name,email\nMia Öst,mia@fir.example")
    stored.add([publications_in(workspace, stored.conference())])
    workspace.backup(tmp_path / "copy")
    stored.delete()
    assert not list((workspace.folder / "conferences").iterdir())
    [copy] = Conferences(Workspace(tmp_path / "copy"))
    assert [paper.title for paper in copy.conference().reviewers[0].papers] == ["Mia Ost"]
