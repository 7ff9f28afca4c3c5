"""A user's own changes to a vocabulary, kept apart from it so that they survive its updates."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.vocabulary.comparison import compare_vocabularies
from semanno.vocabulary.concept import Concept, Label, english_first, label_key, one_line
from semanno.vocabulary.pruning import iris_in_branch, pruned
from semanno.vocabulary.vocabulary import Vocabulary

Action = Literal["add-synonym", "exclude-label", "exclude-concept", "exclude-branch"]
"""In the order in which they are applied."""
_ACTIONS = get_args(Action)


class Rule(Struct, frozen=True, omit_defaults=True):
    """Plain data, which msgspec writes and reads as JSON."""

    action: Action
    concept: str = ""
    """An IRI. Only "exclude-label" can do without, and then holds for every concept."""
    label: str = ""
    language: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.action, self.concept, self.label and f"“{self.label}”")))


class Ruled(NamedTuple):
    vocabulary: Vocabulary
    rules: list[Rule]
    """All rules with their concepts' present IRIs: what to store for the next update."""
    followed: list[tuple[Rule, Rule]]
    """Rules that passed to a replacement, before and after."""
    idle: list[tuple[Rule, str]]
    """Rules that no longer apply, and why."""


class _IdleRuleError(SemannoError):
    """A rule that this version of the vocabulary gives nothing to do."""


def make_rule(
    vocabulary: Vocabulary, action: Action, concept: str = "", *, label: str = "", language: str = ""
) -> Rule:
    """A checked rule. `concept` is an IRI or label, and `label` the text to add or exclude."""
    if action not in _ACTIONS:
        raise SemannoError(f"There is no rule {action!r}. Give {', '.join(_ACTIONS)}.")
    label, language = one_line(label), language.lower().replace("_", "-")
    if bool(label) != (action in ("add-synonym", "exclude-label")):
        raise SemannoError(f"The rule {action} {'takes no' if label else 'needs a'} label.")
    if not re.fullmatch(r"([a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?)?", language):
        raise SemannoError(f"{language!r} is not a language tag such as en, pt-BR or zh-Hans.")
    iri = vocabulary.concept(concept).iri if concept or action != "exclude-label" else ""
    rule = Rule(action, iri, label, language)
    for _, reason in apply_rules(vocabulary, [rule]).idle:
        raise SemannoError(f"Cannot {rule}: {reason}.")
    return rule


def apply_rules(
    vocabulary: Vocabulary, rules: Iterable[Rule], *, previous: Vocabulary | None = None
) -> Ruled:
    """`previous` is the version that the rules were last applied to, as it was without them.

    With it, rules also follow concepts whose IRI changed unannounced, as CSO's do.
    """
    mapping = compare_vocabularies(previous, vocabulary).mapping if previous else {}
    editor = _Editor(vocabulary)
    present = {rule: rule for rule in rules}
    idle = []
    for rule in sorted(present, key=lambda rule: _ACTIONS.index(rule.action)):
        try:
            if rule.concept and rule.concept not in vocabulary.numbers:
                heirs = (
                    [mapping[rule.concept]]
                    if rule.concept in mapping
                    else vocabulary.successors(rule.concept)
                )
                present[rule] = _passed_on(rule, heirs, previous)
            editor.apply(present[rule])
        except _IdleRuleError as error:
            idle.append((present[rule], str(error)))
    followed = [(before, after) for before, after in present.items() if before != after]
    return Ruled(editor.result(), list(dict.fromkeys(present.values())), followed, idle)


def _passed_on(rule: Rule, heirs: list[str], previous: Vocabulary | None) -> Rule:
    if not heirs:
        raise _IdleRuleError("the concept is no longer in use, and nothing replaces it")
    if len(heirs) > 1:
        raise _IdleRuleError(f"the concept was split into {', '.join(heirs)}")
    if not rule.label and previous and heirs[0] in previous.numbers:
        raise _IdleRuleError(f"the concept was merged into {heirs[0]}, which the rule did not name")
    return replace(rule, concept=heirs[0])


class _Editor:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._concepts = {concept.iri: concept for concept in vocabulary.concepts}
        self._excluded: set[str] = set()

    def apply(self, rule: Rule) -> None:
        match rule.action:
            case "add-synonym":
                self._add_synonym(self._concepts[rule.concept], Label(rule.label, rule.language))
            case "exclude-label":
                self._exclude_label(rule)
            case "exclude-concept":
                self._excluded.add(rule.concept)
            case "exclude-branch":
                self._excluded |= iris_in_branch(self._vocabulary, rule.concept)

    def result(self) -> Vocabulary:
        source = self._vocabulary
        concepts = pruned(list(self._concepts.values()), self._concepts.keys() - self._excluded)
        if not concepts:
            raise SemannoError(f"The rules exclude every concept of {source.name}. Drop one of them.")
        return Vocabulary(
            source.name, source.scheme, concepts, deprecated=source.deprecated, notes=source.notes
        )

    def _add_synonym(self, concept: Concept, synonym: Label) -> None:
        if any(label.text == synonym.text for label in concept.preferred + concept.labels):
            raise _IdleRuleError("the concept has that label already")
        alternative = tuple(sorted((*concept.alternative, synonym), key=english_first))
        self._concepts[concept.iri] = replace(concept, alternative=alternative)

    def _exclude_label(self, rule: Rule) -> None:
        text = label_key(rule.label)

        def misleads(label: Label) -> bool:
            return label_key(label.text) == text and rule.language in ("", label.language)

        concepts = [self._concepts[rule.concept]] if rule.concept else self._concepts.values()
        bearers = [concept for concept in concepts if any(map(misleads, concept.labels))]
        if not bearers:
            raise _IdleRuleError(
                "the concept has no such label" if rule.concept else "no concept has that label"
            )
        stuck = [concept.iri for concept in bearers if all(map(misleads, concept.labels))]
        for concept in bearers:
            if concept.iri not in stuck:
                self._concepts[concept.iri] = replace(
                    concept,
                    alternative=tuple(label for label in concept.alternative if not misleads(label)),
                    hidden=tuple(label for label in concept.hidden if not misleads(label)),
                    unmatched=tuple(
                        label for label in concept.preferred if misleads(label) or label in concept.unmatched
                    ),
                )
        if stuck:
            raise _IdleRuleError(
                f"it is the only label of {', '.join(stuck)}; add a synonym, or exclude the concept"
            )
