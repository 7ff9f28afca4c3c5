"""Sending N-Triples to a triple store, by the SPARQL 1.1 Graph Store Protocol."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from semanno.errors import SemannoError
from semanno.graph.syntaxes import gathered

if TYPE_CHECKING:
    from requests import Response

_REQUEST_BYTES = 16 << 20
_TIMEOUTS = (30, 600)  # To connect, and for an answer.
_BUSY = (429, 502, 503, 504)
_ADVICE = {
    401: "Give the login in ~/.netrc, or as in https://user:password@host/.",
    403: "Check that this login may write, and that the store is not read-only.",
}
_CHECK_ADDRESS = "Check that this is the store's Graph Store address, such as /store or /DATASET/data."


def send_triples(triples: Iterable[bytes], url: str, *, graph: str | None = None) -> int:
    """Add them to the default graph, or to the named `graph`. Returns how many the store has accepted."""
    import requests
    from requests.adapters import HTTPAdapter, Retry

    shown, has_query = re.sub(r"[^/]*@", "", url, count=1), "?" in url
    if not re.match(r"https?://", url):
        raise SemannoError(f"{shown} is not a web address such as http://localhost:7878/store.")
    if graph and has_query:
        raise SemannoError("Name the graph either in the address or as an option, not both.")
    target = {"graph": graph} if graph else "" if has_query else "default"
    # Sending again doubles nothing, since there are no blank nodes.
    retry = Retry(4, backoff_factor=0.5, allowed_methods=None, status_forcelist=_BUSY, raise_on_status=False)
    sent = 0
    with requests.Session() as session:
        session.mount(f"{url.partition(':')[0]}://", HTTPAdapter(max_retries=retry))
        session.headers.update({"Content-Type": "application/n-triples", "User-Agent": "semanno"})
        for body in gathered(triples, _REQUEST_BYTES):
            progress = f" It has {sent:,} of the triples, and loading again doubles none." if sent else ""
            try:
                # A redirected POST would become a GET, and seem to succeed.
                answer = session.post(url, body, params=target, timeout=_TIMEOUTS, allow_redirects=False)
            except requests.RequestException as error:
                raise SemannoError(
                    f"{shown} could not be reached ({type(error).__name__}). "
                    f"Check the address, and that the store runs.{progress}"
                ) from None
            if answer.status_code >= 300:
                raise SemannoError(f"{shown} {_refusal(answer)}{progress}")
            sent += body.count(b"\n")
    return sent


def _refusal(answer: "Response") -> str:
    said = answer.headers.get("Location") or " ".join(answer.text.split())[:200]
    advice = _ADVICE.get(answer.status_code, _CHECK_ADDRESS)
    return f"answered {answer.status_code} {answer.reason} ({said!r}). {advice}"
