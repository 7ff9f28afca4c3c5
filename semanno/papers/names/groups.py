"""Groups and organisations among a paper's authors."""

_NEVER_SURNAMES = """
    collaboration collaborative collaborators contributors consortium consortia group workgroup committee
    subcommittee taskforce team investigators trialists developers authors members network initiative project
    programme program study trial survey biobank research society association alliance coalition federation
    partnership cooperative community institute institution university organization organisation department
    agency foundation commission ministry parliament administration academy laboratory laboratories hospital
    inc ltd llc gmbh corporation
"""
NEVER_SURNAMES = frozenset(word + ending for word in _NEVER_SURNAMES.split() for ending in ("", "s"))
_WORDS = NEVER_SURNAMES | {"council", "center", "centers", "centre", "centres", "college", "labs", "panel"}
# Each of these words alone can be part of a person's name.
_PHRASES = (
    *("task force", "working party", "world bank", "central bank", "united nations", "european union"),
    *("advisory board", "editorial board", "review board"),
)
_JOINING_WORDS = {"of", "for"}
_PHRASE_ENDS = {phrase.split()[-1] for phrase in _PHRASES}
GROUP_ENDS = _WORDS | _PHRASE_ENDS
"""Two words are no group's name unless the second is one of these."""


def is_group(name: str) -> bool:
    """By a word that no person's name has, or by being built like a title: "The Cancer Genome Atlas"."""
    lower = name.lower().replace(",", " ").replace(".", " ").replace(")", " ")
    words = lower.split()
    if not _WORDS.isdisjoint(words):
        return True
    if not _PHRASE_ENDS.isdisjoint(words) and any(phrase in lower for phrase in _PHRASES):
        return True
    # "The" is also a Vietnamese given name.
    return len(words) > 2 and (
        not _JOINING_WORDS.isdisjoint(words[1:-1]) or (words[0] == "the" and len(words) > 3)
    )
