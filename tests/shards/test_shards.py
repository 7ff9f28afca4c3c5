import gzip
import io
import json
import shutil
import subprocess
from itertools import islice
from pathlib import Path

import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semanno import (
    Annotator,
    Author,
    Paper,
    SemannoError,
    Shards,
    Trainer,
    Workers,
    annotate_together,
    read_papers,
    write_rdf,
    write_shards,
)
from semanno.categories import Examples
from tests.parallel import corpus
from tests.parallel.processes import running, started, until

PAPERS = corpus.papers(25, sentences=3)
FORMATS = ("jsonl", "nt", "parquet")
RELEASED = Path(__file__).with_name("format-1")


@pytest.fixture(scope="module")
def climate():
    return Annotator("climate")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("[!.]*.*")}


def stopping(papers, count):
    yield from islice(papers, count)
    raise KeyboardInterrupt


@pytest.mark.parametrize("form", FORMATS)
def test_shards_give_back_the_results_and_the_same_rdf(annotator, climate, tmp_path, form):
    both = [annotator, climate]
    write_shards(both, PAPERS, tmp_path, form, shard_size=10, evidence=True)
    shards, expected = Shards(tmp_path), list(annotate_together(both, PAPERS))
    assert (len(shards), [shard.papers for shard in shards.manifest.records]) == (25, [10, 10, 5])
    assert list(shards.results()) == expected
    write_rdf(expected, whole := io.BytesIO(), "nt", evidence=True, vocabulary=[a.vocabulary for a in both])
    assert b"".join(shards.triples(evidence=True)) == whole.getvalue()


@settings(max_examples=15)
@given(
    st.sampled_from(["jsonl", "parquet"]),
    st.lists(
        st.builds(
            Paper,
            title=st.text(),
            keywords=st.tuples(st.text()),
            authors=st.tuples(st.builds(Author, st.text(), orcid=st.none() | st.text())),
            details=st.dictionaries(st.text(), st.text(), max_size=2),
            topics=st.tuples(st.text()),
        ),
        max_size=3,
    ),
)
def test_any_paper_comes_back_whole(climate, tmp_path_factory, form, papers):
    shards = write_shards(climate, papers, tmp_path_factory.mktemp("any"), form, shard_size=2)
    assert [result.paper for result in shards.results()] == papers


@settings(max_examples=12)
@given(st.sampled_from(FORMATS), st.lists(st.integers(0, 25), max_size=3), st.integers(1, 30))
def test_a_run_that_is_stopped_anywhere_resumes_to_the_same_files(
    climate, tmp_path_factory, form, stops, size
):
    whole, resumed = tmp_path_factory.mktemp("whole"), tmp_path_factory.mktemp("resumed")
    write_shards(climate, PAPERS, whole, form, shard_size=size)
    for stop in stops:
        with pytest.raises(KeyboardInterrupt):
            write_shards(climate, stopping(PAPERS, stop), resumed, form, shard_size=size)
        with pytest.raises(SemannoError, match="has not finished"):
            Shards(resumed)
    write_shards(climate, PAPERS, resumed, form, shard_size=size)
    assert contents(resumed) == contents(whole)


@pytest.mark.parametrize("form", FORMATS)
def test_the_files_are_the_same_for_any_number_of_jobs(climate, tmp_path, form):
    write_shards(climate, PAPERS, tmp_path / "one", form, shard_size=4)
    with started(Workers(2)) as workers:
        write_shards(climate, PAPERS, tmp_path / "two", form, shard_size=4, workers=workers)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_a_killed_command_resumes(semanno, annotator, tmp_path):
    papers, folder = corpus.saved(tmp_path / "papers.jsonl", 2500), tmp_path / "shards"
    options = ("--shards", folder, "--shard-size", 300)
    with running("semanno", "annotate", "-", *options, "--jobs", 1, stdin=subprocess.PIPE) as run:
        run.stdin.write(papers.read_bytes())
        until(lambda: list(folder.glob("part-00001*")))
        assert "Another run" in semanno("annotate", papers, *options).stderr
    assert "Resuming" in semanno("annotate", papers, *options).stderr
    ids = [paper.id for paper in read_papers(*sorted(folder.glob("part-*")))]
    assert ids == [f"p{number}" for number in range(2500)]
    assert not list(folder.glob(".*.draft"))


@pytest.mark.parametrize("form", FORMATS)
def test_a_damaged_file_is_refused_and_mended(climate, tmp_path, form):
    write_shards(climate, PAPERS, tmp_path, form, shard_size=10)
    before, damaged = contents(tmp_path), next(tmp_path.glob("part-00001*"))
    damaged.write_bytes(damaged.read_bytes()[::-1])
    with pytest.raises(SemannoError, match=r"part-00001.* is missing or has changed"):
        Shards(tmp_path).triples()
    write_shards(climate, PAPERS, tmp_path, form, shard_size=10)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("form", FORMATS)
def test_more_papers_at_the_end_become_more_shards(climate, tmp_path, form):
    write_shards(climate, PAPERS[:12], tmp_path, form, shard_size=10)
    shards = write_shards(climate, PAPERS, tmp_path, form, shard_size=10)
    assert list(shards.results()) == list(climate.stream(PAPERS))
    assert b"".join(shards.triples()).count(b"<http://rdfs.org/sioc/ns#Post>") == 25


def test_another_run_never_mixes_with_an_earlier_one(annotator, climate, tmp_path):
    write_shards(climate, PAPERS, tmp_path, shard_size=10)
    before = contents(tmp_path)
    for arguments, cause in [
        ((climate, PAPERS[::-1], tmp_path), "other papers, from part-00000"),
        ((climate, PAPERS[:-1], tmp_path), "other papers, from part-00002"),
        ((annotator, PAPERS, tmp_path), "other vocabularies"),
        ((climate.selecting(top=1), PAPERS, tmp_path), "another method, model or setting"),
        ((climate, PAPERS, tmp_path, "nt"), "the format jsonl"),
        ((climate, PAPERS, tmp_path.parent), "has other files"),
    ]:
        with pytest.raises(SemannoError, match=cause):
            write_shards(*arguments)
    assert contents(tmp_path) == before


def test_the_dblp_profile_leaves_no_abstract_behind(climate, tmp_path):
    for _ in range(2):
        shards = write_shards(climate, PAPERS, tmp_path, "nt", profile="dblp")
        assert not any(b"We study" in gzip.decompress(path.read_bytes()) for path in tmp_path.rglob("*.gz"))
    assert b"dblp.org/rdf/schema#Publication" in b"".join(shards.triples())
    with pytest.raises(SemannoError, match="only into a triple store"):
        shards.results()
    with pytest.raises(SemannoError, match="cannot be changed now"):
        shards.triples(profile="full")


def test_rows_have_the_keys_of_the_commands_records(tmp_path):
    classifier = Trainer(Examples.of(corpus.papers(120, sentences=3)), method="terms").train("tracks")
    prediction = next(classifier.predict(PAPERS))
    for form in ("jsonl", "parquet"):
        shards = write_shards(classifier, PAPERS, tmp_path / form, form)
        assert list(shards.results()) == list(classifier.stream(PAPERS))
    line = json.loads(gzip.decompress((tmp_path / "jsonl/part-00000.jsonl.gz").read_bytes()).splitlines()[0])
    row = pyarrow.parquet.read_table(tmp_path / "parquet/part-00000.parquet").to_pylist(
        maps_as_pydicts="strict"
    )[0]
    for found in (line, row):
        assert found.items() >= prediction.record().items()
        assert (found["year"], found["given_categories"]) == (2000, list(PAPERS[0].categories))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("form", ["jsonl", "parquet"])
def test_released_shards_open(form, version):
    shards = Shards(RELEASED.with_name(f"format-{version}") / form)
    first, second = shards.results()
    assert (first.paper.title, first.paper.authors[0].family) == ("Drought and wheat", "Quill")
    assert [(t.label, t.evidence[0].text) for t in second.topics] == [("rice", "Rice")]
    assert second.topics[0].main == (version > 1)
    assert shards.vocabularies()[0].digest == first.run.vocabulary_digest


def test_shards_of_format_1_load_and_can_be_annotated_again(semanno):
    assert semanno("load", RELEASED / "jsonl").returncode == 0
    subjects = semanno("query", "SELECT ?label { [] dcterms:subject/skos:prefLabel ?label }")
    assert {"drought", "rice"} <= set(subjects.stdout.split())
    assert "semanno reannotate" in subjects.stderr
    assert "Annotated 2 papers again" in semanno("reannotate").stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (('"semanno_shards": 1', '"semanno_shards": 3'), "A later semanno"),
        (('"plan"', '"plot"'), "is damaged"),
        (('"part-00000', '"../part-00000'), "outside the folder"),
    ],
)
def test_a_strange_manifest_is_refused(tmp_path, change, cause):
    manifest = shutil.copytree(RELEASED / "jsonl", tmp_path / "copy") / "manifest.json"
    manifest.write_text(manifest.read_text("utf-8").replace(*change), "utf-8")
    with pytest.raises(SemannoError, match=cause):
        Shards(manifest.parent)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--shards out -o x.jsonl", "takes the place of -o"),
        ("--shards out --format csv", "jsonl|nt|parquet"),
        ("--shard-size 5", "needs --shards"),
        ("--shards ./out", "among the inputs"),
        ("--jobs 2 --scheduler x", "not both"),
    ],
)
def test_wrong_usage_is_named(semanno, tmp_path, options, cause):
    run = semanno("annotate", ".", *options.split())
    assert (run.returncode, cause in run.stderr) == (2, True)
    assert not list(tmp_path.iterdir())
