"""`semanno embeddings`: encoders that know the user's own field."""

import click


@click.group("embeddings")
def command() -> None:
    """Make an encoder from your own papers, for --encoder."""
