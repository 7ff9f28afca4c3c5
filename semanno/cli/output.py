"""Where results go: standard output, or a file that appears only once it is complete."""

import gzip
import shutil
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

import click

from semanno.folders import drafted

Command = TypeVar("Command", bound=Callable[..., None])

_FORMAT_OF_SUFFIX = {"bib": "bibtex", "ndjson": "jsonl", "rdf": "xml", "txt": "table", "xlsx": "sheet"}

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file, gzipped if its name ends in .gz.",
)


def format_option(formats: Iterable[str], default: str = "table") -> Callable[[Command], Command]:
    """Passes the command `given_format`, for `chosen_format`."""
    choices = click.Choice(list(formats), case_sensitive=False)
    return click.option(
        "--format", "given_format", type=choices, help=f"Default: by the output's name, else {default}."
    )


def chosen_format(given: str | None, output: Path | None, formats: Collection[str], default: str) -> str:
    """`--format` if given, else what the output's name suggests, else `default`."""
    if given or output is None:
        return given or default
    suffix = Path(output.name.lower().removesuffix(".gz")).suffix[1:]
    suggested = suffix if suffix in formats else _FORMAT_OF_SUFFIX.get(suffix)
    if suggested and suggested in formats:
        return suggested
    if suffix:
        raise click.UsageError(
            f"The name {output.name} suggests no format. Add --format {'|'.join(formats)}."
        )
    return default


@contextmanager
def opened(output: Path | None, *, inputs: Iterable[str | Path] = ()) -> Iterator[BinaryIO]:
    """A failed run leaves an existing `output` as it was, and none of `inputs` is ever overwritten."""
    if output is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif output.exists() and not output.is_file():
        with output.open("wb") as device:
            yield device
    else:
        _check_target(output, inputs)
        with drafted(output.resolve()) as draft, draft.open("wb") as file:
            if output.exists():
                shutil.copymode(output, draft)
            if output.suffix.lower() == ".gz":
                with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as zipped:
                    yield cast(BinaryIO, zipped)
            else:
                yield file


def _check_target(output: Path, inputs: Iterable[str | Path]) -> None:
    if not output.parent.is_dir():
        raise click.UsageError(f"The folder {output.parent} does not exist.")
    if output.exists() and any(is_within(output, Path(given)) for given in inputs):
        raise click.UsageError(f"{output} is among the inputs. Choose another place for the output.")


def is_within(file: Path, given: Path) -> bool:
    places = [path for path in (file, *file.resolve().parents) if path.exists()]
    return given.exists() and any(map(given.samefile, places))
