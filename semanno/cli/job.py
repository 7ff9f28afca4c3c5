"""What `annotate` and `categories predict` share: papers, through workers, into an output or shards."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Generic, TypeVar, cast

import click

from semanno.annotate.results import Recorded
from semanno.annotate.together import Annotates, annotate_together
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import chosen_format, format_option, is_within, opened, output_option
from semanno.cli.own_sheet import extend_sheet
from semanno.cli.rdf_options import rdf_options
from semanno.cli.workers_option import workers_option
from semanno.graph import RDF_FORMATS, Profile
from semanno.graph.stream import Describer
from semanno.papers import Paper, paper_from_text
from semanno.parallel.output import json_texts, rdf_texts
from semanno.parallel.pieces import pieces
from semanno.parallel.workers import Stream, Workers
from semanno.progress import tracked
from semanno.shards import write_parquet, write_shards
from semanno.shards.manifest import FORMATS, SHARD_SIZE, Format

Done = TypeVar("Done", bound=Recorded)
Decorator = Callable[[Callable[..., None]], Callable[..., None]]


@dataclass(frozen=True)
class Recipe(Generic[Done]):
    """What a command does to papers, and how it writes the results."""

    title: str
    annotators: Sequence[Annotates]
    stream: Stream[Done]
    writers: Mapping[str, Callable[[Iterable[Done], BinaryIO], None]]
    sheet_columns: Sequence[str]
    sheet_cells: Callable[[Done], Sequence[object]]


@dataclass
class Job:
    inputs: Inputs
    text: str | None
    workers: Workers
    form: str
    output: Path | None
    shards: Path | None
    shard_size: int | None
    base: str | None
    profile: Profile
    evidence: bool

    def __post_init__(self) -> None:
        if bool(self.inputs) == (self.text is not None):
            raise click.UsageError(
                "Name files or folders of papers (- for standard input), or else give --text."
            )
        if self.form not in RDF_FORMATS and (self.base or self.profile != "full"):
            raise click.UsageError("--base and --profile are for RDF. Add --format nt, for example.")
        if self.shard_size and not self.shards:
            raise click.UsageError("--shard-size needs --shards FOLDER.")
        if self.shards and (self.output or self.form not in FORMATS):
            raise click.UsageError(f"--shards takes the place of -o, and --format {'|'.join(FORMATS)}.")
        if self.shards and any(is_within(self.shards, Path(given)) for given in self.inputs.files):
            raise click.UsageError(f"{self.shards} is among the inputs. Choose another place for the shards.")

    def run(
        self, recipe: Recipe[Done], *, default_base: Callable[[], str | None], keep: Iterable[str] = ()
    ) -> None:
        """The output may replace neither an input nor a file of `keep`."""
        if self.form in RDF_FORMATS:
            self.base = self.base or default_base()
        papers = self.inputs.papers() if self.text is None else [paper_from_text(self.text)]
        if self.shards:
            self._write_shards(recipe, papers, self.shards)
        else:
            with opened(self.output, inputs=(*self.inputs.files, *keep)) as out:
                self._write(
                    recipe, papers if out.isatty() else tracked(papers, recipe.title, unit="papers"), out
                )
        self.inputs.finish()

    def _write(self, recipe: Recipe[Done], papers: Iterable[Paper], out: BinaryIO) -> None:
        stream = functools.partial(self.workers.stream, recipe.stream)
        if self.form == "jsonl":
            out.writelines(json_texts(recipe.stream, papers, self.workers))
        elif self.form == "parquet":
            write_parquet(recipe.annotators, papers, out, workers=self.workers)
        elif self.form == "sheet":
            extend_sheet(
                self.inputs,
                recipe.sheet_columns,
                lambda some: map(recipe.sheet_cells, stream(some)),
                self.output,
                out,
            )
        elif self.form in RDF_FORMATS:
            self._write_rdf(recipe.annotators, papers, out)
        else:
            recipe.writers[self.form](stream(papers), out)

    def _write_rdf(self, annotators: Sequence[Annotates], papers: Iterable[Paper], out: BinaryIO) -> None:
        annotate, used = functools.partial(annotate_together, annotators), [a.vocabulary for a in annotators]
        describer = Describer(self.form, base=self.base, profile=self.profile, evidence=self.evidence)
        out.write(describer.head)
        out.writelines(
            rdf_texts(annotate, pieces(papers), self.workers, describer=describer, vocabularies=used)
        )
        out.write(describer.tail)

    def _write_shards(self, recipe: Recipe[Done], papers: Iterable[Paper], folder: Path) -> None:
        write_shards(
            recipe.annotators,
            papers,
            folder,
            cast(Format, self.form),
            shard_size=self.shard_size or SHARD_SIZE,
            workers=self.workers,
            base=self.base,
            profile=self.profile,
            evidence=self.evidence,
            on_resume=lambda done: click.echo(f"Resuming: {done:,} papers are done.", err=True),
        )


def job_options(own_formats: Iterable[str]) -> Decorator:
    """Gives a command its inputs and the options for workers and output, as one parameter, `job`."""
    formats = (*own_formats, "sheet", "parquet", *RDF_FORMATS)
    decorators: list[Decorator] = [
        paper_inputs,
        click.option("--text", help="This text, instead of files."),
        format_option(formats),
        output_option,
        click.option(
            "--shards",
            type=click.Path(file_okay=False, path_type=Path),
            metavar="FOLDER",
            help="Write many files and a manifest, as jsonl, nt or parquet. Run it again to resume.",
        ),
        click.option(
            "--shard-size",
            type=click.IntRange(1),
            metavar="N",
            help=f"Papers a shard. Default: {SHARD_SIZE:,}.",
        ),
        rdf_options,
        workers_option,
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_job(given_format: str | None, **options: Any) -> None:
            default = "jsonl" if options["shards"] else "table"
            options["form"] = chosen_format(given_format, options["output"], formats, default)
            job = Job(**{name: options.pop(name) for name in Job.__annotations__})
            command(job=job, **options)

        decorated: Callable[..., None] = with_job
        for decorator in reversed(decorators):
            decorated = decorator(decorated)
        return decorated

    return decorate
