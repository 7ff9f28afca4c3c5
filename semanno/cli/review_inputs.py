"""The files and options that all `review` commands share."""

import functools
import shlex
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import click

from semanno.cli.inputs import SOME_SKIPPED
from semanno.cli.workspace_option import workspace_option
from semanno.vocabulary import DEFAULT_VOCABULARY
from semanno.workspace import Workspace

if TYPE_CHECKING:
    from semanno.review import Conference, Matching, Rules
    from semanno.review.affinity import Affinity

_FILES = {
    "submissions": "The papers.",
    "reviewers": "The committee.",
    "publications": "A bibliography with the committee's papers.",
    "scores": "paper,reviewer,score, instead of semanno's affinity.",
    "bids": "paper,reviewer,bid.",
    "conflicts": "paper,reviewer.",
    "assigned": "An existing assignment, which stays and is topped up.",
    "locked": "Pairs that must be assigned.",
    "forbidden": "Pairs that must not.",
}
_PATH = click.Path(exists=True, allow_dash=True)
_PARAMETERS = (
    click.argument("files", metavar="[FILE]...", nargs=-1, type=_PATH),
    *(click.option(f"--{k}", multiple=True, type=_PATH, metavar="FILE", help=v) for k, v in _FILES.items()),
    click.option(
        "--dblp", is_flag=True, help="Fetch publications. This sends the committee's names to dblp."
    ),
    click.option("--from-workspace", is_flag=True, help="Take publications from the workspace."),
    click.option(
        "--same-person",
        "same",
        multiple=True,
        nargs=2,
        metavar="REVIEWER AUTHOR",
        help="Settle a doubtful match: this author of publications is this reviewer.",
    ),
    click.option("--vocab", default=DEFAULT_VOCABULARY, metavar="NAME", help="The ontology for topics."),
    click.option("--categories", metavar="NAME", help="Also match by these trained categories."),
    workspace_option,
)
years_option = click.option(
    "--coauthor-years", type=int, default=5, show_default=True, help="How long co-authorship is a conflict."
)


@dataclass
class ConferenceInputs:
    files: tuple[str, ...]
    kinds: dict[str, tuple[str, ...]]
    dblp: bool
    from_workspace: bool
    same: tuple[tuple[str, str], ...]
    vocab: str
    categories: str | None
    workspace: Workspace

    @property
    def paths(self) -> list[str]:
        return [*self.files, *(path for paths in self.kinds.values() for path in paths)]

    @functools.cached_property
    def conference(self) -> "Conference":
        from semanno.review import Conference, Decisions, read_conference
        from semanno.review.publications import fetch_publications
        from semanno.workspace.conferences import publications_in

        if not self.paths:
            raise click.UsageError("Name the conference's files, or give --submissions and --reviewers.")
        conference = read_conference(*self.files, on_problem=lambda _: None, **self.kinds)
        more = [fetch_publications(conference.reviewers)] if self.dblp else []
        more += [publications_in(self.workspace, conference)] if self.from_workspace else []
        identities: dict[str, dict[str, bool]] = {}
        for name, author in self.same:
            identities.setdefault(conference.reviewers[conference.reviewer_place(name)].id, {})[author] = True
        if more or identities:
            conference = Conference([*conference.uploads, *more], Decisions(identities=identities))
        for problem in conference.problems:
            click.echo(f"{'Skipped' if problem.skipped else 'Note on'} {problem}", err=True)
        return conference

    def matching(self, rules: "Rules | None" = None) -> "Matching":
        from semanno.review import Matching

        self.conference.check_complete()
        return Matching(self.conference, rules, affinity=self.affinity)

    def affinity(self) -> "Affinity":
        from semanno.review.affinity import Affinity

        return Affinity(
            self.conference.submissions,
            self.conference.reviewers,
            annotator=self.workspace.annotator(self.vocab),
            classifier=self.workspace.classifier(self.categories) if self.categories else None,
            model=self.workspace.model,
        )

    def finish(self) -> None:
        """Call last, once the output is complete: it ends the command if records were skipped."""
        if any(problem.skipped for problem in self.conference.problems):
            raise click.exceptions.Exit(SOME_SKIPPED)


def conference_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these parameters, which it receives as one, `inputs`."""

    @functools.wraps(command)
    def with_inputs(**options: Any) -> None:
        kinds = {kind: options.pop(kind) for kind in _FILES}
        own = {
            field.name: options.pop(field.name) for field in fields(ConferenceInputs) if field.name != "kinds"
        }
        inputs = ConferenceInputs(kinds=kinds, **own)
        command(inputs=inputs, **options)
        inputs.finish()

    for parameter in reversed(_PARAMETERS):
        parameter(with_inputs)
    return with_inputs


def tell_gaps(matching: "Matching") -> None:
    from semanno.review.wording import listed

    for gap in matching.gaps:
        click.echo(f"{gap.message}: {listed(gap.names, most=20)}.", err=True)
    for doubt in (doubt for doubt in matching.conference.doubts if doubt.verdict is None):
        option = shlex.join(["--same-person", doubt.reviewer, doubt.identity])
        click.echo(f"If they wrote “{doubt.papers[0].title}” as {doubt.name}, add: {option}", err=True)
