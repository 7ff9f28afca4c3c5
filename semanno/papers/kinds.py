"""Every source's words for kinds of publication, under BibTeX's."""

from functools import lru_cache

_WORDS = {
    "article": "jour ejour mgzn j journalarticle articlejournal articlemagazine magazinearticle "
    "review letter editorial ieeejournals ieeemagazines academicarticle",
    "inproceedings": "conf cpaper conference conferencepaper paperconference proceedingsarticle "
    "proceedingspaper ieeeconferences conferenceproceedings",
    "proceedings": "editorship",
    "book": "ebook edbook monograph editedbook mvbook collection",
    "incollection": "chap echap chapter bookchapter booksection inbook reference referenceentry",
    "phdthesis": "thes thesis dissertation",
    "mastersthesis": "",
    "techreport": "rprt report",
    "unpublished": "unpb manuscript",
    "misc": "gen elec data dataset preprint postedcontent informal online webpage www software manual",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in (kind, *words.split())}


@lru_cache(maxsize=256)
def kind_of(word: str) -> str | None:
    """Web of Science lists several, such as "Article; Proceedings Paper", of which the first counts."""
    return _KINDS.get("".join(filter(str.isalpha, word.partition(";")[0].lower())))
