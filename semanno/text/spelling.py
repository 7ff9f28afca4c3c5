"""One form for the ways in which an English word is written: case, accents, number, British spelling.

Labels and papers pass through the same rules, so a form needs to be consistent, not a real word.
"""

import re
import unicodedata
from functools import lru_cache


def _rules(text: str) -> dict[str, str]:
    """Each rule is written "from>to"."""
    return dict(rule.split(">") for rule in text.split())


_IRREGULAR_PLURALS = _rules(
    """
    algae>alga aliases>alias antennae>antenna appendices>appendix atlases>atlas automata>automaton axes>axis
    bacteria>bacterium biases>bias calculi>calculus children>child corpora>corpus crises>crisis
    criteria>criterion curricula>curriculum diagnoses>diagnosis formulae>formula fungi>fungus gases>gas
    indices>index larvae>larva leaves>leaf lenses>lens lexica>lexicon loci>locus matrices>matrix
    maxima>maximum mice>mouse minima>minimum nebulae>nebula nuclei>nucleus optima>optimum
    phenomena>phenomenon polyhedra>polyhedron schemata>schema shelves>shelf spectra>spectrum
    stimuli>stimulus supernovae>supernova thesauri>thesaurus vertices>vertex vortices>vortex women>woman
    """
)
_NOT_PLURAL = frozenset({"alias", "atlas", "bias", "canvas", "does", "lens", "news", "series", "species"})


class _Endings:
    """Replaces the longest of some endings, if at least `stem` letters precede it."""

    def __init__(self, rules: str, *, stem: int) -> None:
        self._replacements = _rules(rules)
        self._endings = tuple(self._replacements)
        self._pattern = re.compile(f"(?:{'|'.join(self._endings)})$")
        self._stem = stem

    def __call__(self, word: str) -> str:
        if word.endswith(self._endings) and (found := self._pattern.search(word, self._stem)):
            return word[: found.start()] + self._replacements[found[0]]
        return word


_singular = _Endings(
    "s> ss>ss us>us sis>sis xis>xis ies>y sses>ss shes>sh ches>ch xes>x oes>o uses>us "
    "yses>ysis theses>thesis",
    stem=1,
)
# A plural such as "caches", "movies" or "causes" can be cut in two ways, so its singular is cut alike.
_like_its_plural = _Endings("che>ch ie>y use>us oe>o", stem=2)
_american_ending = _Endings(
    "ise>ize ised>ized iser>izer ising>izing isation>ization isational>izational isable>izable "
    "yse>yze ysed>yzed yser>yzer ysing>yzing tre>ter tred>tered bre>ber logue>log gramme>gram "
    "elled>eled eller>eler elling>eling alled>aled alling>aling",
    stem=2,
)
_AMERICAN_PARTS = _rules(
    """
    aemi>emi ageing>aging aluminium>aluminum anaesth>anesth archaeo>archeo armour>armor artefact>artifact
    behaviour>behavior colour>color defence>defense favour>favor flavour>flavor grey>gray haem>hem
    harbour>harbor honour>honor humour>humor judgement>judgment labour>labor licence>license
    manoeuver>maneuver manoeuvr>maneuver neighbour>neighbor odour>odor oesophag>esophag oestr>estr
    paedi>pedi palaeo>paleo rumour>rumor sulph>sulf tumour>tumor vapour>vapor
    """
)
_BRITISH_PART = re.compile("|".join(_AMERICAN_PARTS))
_stem = _Endings(
    "e> y> al> ed> er> or> ic> ing> ion> ity> ive> ly> ial> ical> ally> ically> ics> ism> ment> ance> ant> "
    "ence> ent> ate> ated> ating> ation> ational> ator> ative> ize> ized> izer> izing> ization> able> "
    "ability> ous> ify>if ified>if ifier>if ifying>if ification>if",
    stem=4,
)


def folded(word: str) -> str:
    """Without case, accents, ligatures or soft hyphens."""
    if word.isascii():
        return word.lower()
    parts = unicodedata.normalize("NFKD", word.casefold().replace("\N{SOFT HYPHEN}", ""))
    return "".join(part for part in parts if not unicodedata.combining(part)).lower()


@lru_cache(maxsize=100_000)
def normal_form(word: str) -> tuple[str, bool]:
    """The form under which `word` is matched, and whether it was a plural."""
    if len(word) > 2 and word[-1] == "s" and word[-2].isupper():  # "GPs", as against "GPS"
        return normal_form(word[:-1])[0], True
    form = folded(word)
    if len(form) <= 3:
        return form, False
    singular = _IRREGULAR_PLURALS.get(form) or (form if form in _NOT_PLURAL else _singular(form))
    american = _american_ending(_like_its_plural(singular))
    return _BRITISH_PART.sub(_american_part, american), singular != form


def stem(form: str) -> str:
    """What "classify" shares with "classification". Too loose to match labels by, but a hint."""
    return _stem(form)


def _american_part(british: re.Match[str]) -> str:
    return _AMERICAN_PARTS[british[0]]
