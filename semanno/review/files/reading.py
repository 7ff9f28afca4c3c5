"""From files and streams to uploads. A fault in one file or row costs nothing else."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from msgspec import structs

from semanno.papers import InputError, Problem, read_stream
from semanno.papers.archives import unpacked
from semanno.papers.decoding import Text
from semanno.papers.formats import format_of
from semanno.papers.json_values import parse_line, values
from semanno.papers.reading import opened
from semanno.papers.rows import Table, tables
from semanno.papers.source import Source
from semanno.review.files import cmt
from semanno.review.files.documents import read_records
from semanno.review.files.headers import columns_of, header_score
from semanno.review.files.sheets import read_table
from semanno.review.people import person_of
from semanno.review.records import Kind, Submission, Upload


def read_uploads(source: str | Path, kind: Kind | None = None) -> list[Upload]:
    """Of a file, folder or archive. Without `kind`, each file's header or name says what it holds."""
    return list(_uploads(opened(source), kind))


def read_upload_stream(stream: BinaryIO, name: str, kind: Kind | None = None) -> list[Upload]:
    """As `read_uploads`, but no path is ever opened."""
    return list(_uploads(unpacked(stream, name), kind))


def _uploads(sources: Iterable[Source | Problem], kind: Kind | None) -> Iterator[Upload]:
    for source in sources:
        if isinstance(source, Problem):
            yield Upload(name=source.file, problems=[source])
            continue
        try:
            yield from map(_checked, _read(source, kind))
        except (InputError, UnicodeError) as error:
            message = str(error) if isinstance(error, InputError) else "This is not text. Save it as UTF-8."
            yield Upload(name=source.name, problems=[source.skip("", message)])


def _read(source: Source, kind: Kind | None) -> Iterator[Upload]:
    if cmt.SPREADSHEET.encode() in source.opening[:2000]:
        yield from _sheets(source, cmt.xml_tables(source), kind)
    elif source.opening.startswith(b"<") and b"<assignments" in source.opening[:500]:
        yield cmt.read_assignments(source)
    elif kind == "publications":
        yield _papers(source, kind)
    elif (form := format_of(source)) == "json":
        content = source.whole()
        records, problems = _json_records(source, content)
        if upload := read_records(source, records, kind):
            upload.problems += problems
        yield upload or _papers(replace(source, stream=io.BytesIO(content)), kind)
    elif form == "sheet" or (form == "text" and kind != "submissions"):
        yield from _sheets(source, tables(source, header_score), kind)
    else:
        yield _papers(source, kind)


def _json_records(source: Source, content: bytes) -> tuple[list[object], list[Problem]]:
    """In JSON Lines, a broken line costs only itself."""

    def text() -> Text:
        return Text(replace(source, stream=io.BytesIO(content)), declared=json.detect_encoding(source.head))

    try:
        return [value for _, value in values(text().chunks())], []
    except InputError:
        if not source.name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson")):
            raise
    records, problems = [], []
    for number, line in enumerate(text().lines(), 1):
        try:
            records += [parse_line(line)] if line.strip() else []
        except InputError as error:
            problems.append(source.skip(f"line {number}", str(error)))
    return records, problems


def _sheets(source: Source, found: Iterable[Table | Problem], kind: Kind | None) -> Iterator[Upload]:
    notes, any_read, failures = [], False, []
    for table in found:
        if isinstance(table, Problem):
            notes.append(table)
            continue
        part = source if table.sheet is None else replace(source, name=f"{source.name}, {table.sheet}")
        try:
            upload = read_table(part, table, kind)
        except InputError as error:
            failures.append((part, str(error), len(columns_of(table.header.cells)) > 1))
            continue
        upload.problems[:0], any_read = notes, True
        yield upload
    for part, reason, looks_meant in failures:
        report = part.skip if looks_meant or not any_read else part.note
        yield Upload(name=part.name, problems=[report("", reason)])


def _papers(source: Source, kind: Kind | None) -> Upload:
    """Any other file of papers. Those that have appeared somewhere are not submissions."""
    upload = Upload(name=source.name)
    papers = list(read_stream(source.stream, source.name, on_problem=upload.problems.append))
    are_published = 2 * sum(bool(paper.year and (paper.venue or paper.doi)) for paper in papers) > len(papers)
    upload.kind = kind or ("publications" if are_published else "submissions")
    if upload.kind == "publications":
        upload.publications = papers
    elif upload.kind == "submissions":
        upload.submissions = [
            Submission(
                id=paper.id,
                title=paper.title,
                abstract=paper.abstract or "",
                keywords=paper.keywords,
                topics=(*paper.topics, *paper.categories),
                authors=tuple(map(person_of, paper.authors)),
            )
            for paper in papers
        ]
    else:
        raise InputError(f"This is a file of papers, not of {kind}.")
    return upload


def _checked(upload: Upload) -> Upload:
    """Two records with one id would silently become one."""
    for what, records in (("submission", upload.submissions), ("reviewer", upload.reviewers)):
        first: dict[str, object] = {}
        for record in records:
            if first.setdefault(record.id, record) != record:
                message = f"An earlier {what} has the same id. Give each its own."
                upload.problems.append(Problem(upload.name, f"{what} {record.id}", message))
        records[:] = first.values()  # type: ignore[assignment]
    if upload.keys():
        return upload
    is_optional = upload.kind not in ("submissions", "committee")
    empty = Problem(upload.name, "", "The file has no records.", skipped=not is_optional)
    return structs.replace(upload, kind=None, problems=upload.problems or [empty])
