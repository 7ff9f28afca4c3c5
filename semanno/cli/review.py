"""`semanno review`: reviewers for a conference's submissions."""

import click


@click.group("review")
def command() -> None:
    """Assign reviewers to a conference's submissions."""
