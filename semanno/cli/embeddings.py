"""`semanno embeddings`: encoders that know the user's own field."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import Command, opened
from semanno.text.adaptation import DEFAULT_BASE, adapt_model, convert_model
from semanno.text.word2vec_training import train_word2vec


def _number(name: str, default: int, help_text: str, *, least: int = 1) -> Callable[[Command], Command]:
    kind = click.IntRange(min=least)
    return click.option(name, type=kind, default=default, show_default=True, metavar="N", help=help_text)


_folder_option = click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="A new folder for the model."
)


@click.group("embeddings")
def command() -> None:
    """Make an encoder from your own papers, for --encoder."""


@command.command()
@paper_inputs
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="In word2vec's binary format if named .bin or .bin.gz, else in its text format.",
)
@_number("--dimensions", 128, "Of each vector.", least=2)
@_number("--window", 10, "Words on each side that count as context.")
@_number("--min-count", 5, "Rarer words and phrases are left out.")
@_number("--epochs", 5, "Passes over the papers.")
@_number("--seed", 0, "With one job, the same seed gives the same file.", least=0)
@_number("--jobs", 1, "Threads to train with.")
def train(inputs: Inputs, output: Path, jobs: int, **options: int) -> None:
    """Train word2vec, with phrases, on papers."""
    texts = (". ".join([paper.title, *paper.keywords, paper.abstract or ""]) for paper in inputs.papers())
    with opened(output, inputs=inputs.files) as out:
        trained = train_word2vec(texts, workers=jobs, **options)
        trained.write(out, binary=output.name.lower().endswith((".bin", ".bin.gz")))
    click.echo(
        f"Wrote {len(trained.vectors):,} words and phrases. Use them with --encoder {output}", err=True
    )
    inputs.finish()


@command.command()
@paper_inputs
@_folder_option
@click.option(
    "--base",
    metavar="MODEL",
    default=DEFAULT_BASE,
    show_default=True,
    help="A Hugging Face name or a folder.",
)
@_number("--epochs", 1, "Passes over the papers.")
@_number("--batch-size", 32, "Papers that are told apart in one step.", least=2)
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, 1, min_open=True),
    default=2e-5,
    show_default=True,
    metavar="RATE",
    help="The size of a training step.",
)
@_number("--seed", 0, "For the order of the papers.", least=0)
def adapt(inputs: Inputs, output: Path, **options: Any) -> None:
    """Continue training a sentence model on papers' titles and abstracts."""
    pairs = [(paper.title, paper.abstract) for paper in inputs.papers() if paper.title and paper.abstract]
    if lacking := inputs.read - len(pairs):
        click.echo(f"Left out for lack of a title or an abstract: {lacking:,} of {inputs.read:,}.", err=True)
    losses = ", ".join(f"{loss:.3f}" for loss in adapt_model(pairs, output, **options))
    click.echo(f"Loss by epoch: {losses}. Use the model with --encoder {output}", err=True)
    inputs.finish()


@command.command()
@click.argument("model")
@_folder_option
def convert(model: str, output: Path) -> None:
    """Make ONNX of a sentence model, by Hugging Face name or folder, that has only safetensors."""
    convert_model(model, output)
    click.echo(f"Use the model with --encoder {output}", err=True)
