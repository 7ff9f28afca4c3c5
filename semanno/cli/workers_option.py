"""--jobs and --scheduler, for the commands that work through many papers."""

import functools
import signal
import sys
from collections.abc import Callable
from typing import Any

import click

from semanno.parallel.tuning import tune_process
from semanno.parallel.workers import MOST_JOBS, Workers

_jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help="Processes to use. Default: every core, once the work has proved long.",
)
_scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster of this scheduler instead."
)


def workers_option(command: Callable[..., None]) -> Callable[..., None]:
    """Passes the command `workers`, and ends them after it."""

    def on_wait() -> None:
        click.echo("The cluster has no worker. Waiting for one…", err=True)

    @functools.wraps(command)
    def with_workers(jobs: int | None, scheduler: str | None, **options: Any) -> None:
        if jobs and scheduler:
            raise click.UsageError("Give --jobs or --scheduler, not both.")
        tune_process()
        # SLURM and Docker end a run so. As an exception, it removes the unfinished files.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        with Workers(jobs, scheduler=scheduler, on_wait=on_wait) as workers:
            command(workers=workers, **options)

    return _jobs(_scheduler(with_workers))
