"""`semanno categories`: an expert's categories, learnt and applied."""

import click


@click.group("categories")
def command() -> None:
    """Learn an expert's categories from a few papers, and sort others into them."""
