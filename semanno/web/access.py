"""Who may do what: the private mode and the public mode."""

from collections.abc import Iterable
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, g, request
from werkzeug.exceptions import Forbidden
from werkzeug.urls import iri_to_uri

from semanno.web.settings import ServerSettings

LOOPBACK = ("localhost", "127.0.0.1", "::1")

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip", "cf-connecting-ip")
_SAFE_PAGES = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_PRIVATE = {"Cross-Origin-Resource-Policy": "same-origin", "Cross-Origin-Opener-Policy": "same-origin"}
_CONFIDENTIAL = _PRIVATE | {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
# The owner's cookie goes with no other site's request, so such a page can do only what anyone can.
_PUBLIC = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Accept, Authorization, Content-Type",
}


def install(app: Flask, settings: ServerSettings) -> None:
    if settings.public_url:
        app.wsgi_app = _mounted(app.wsgi_app, settings.public_url)  # type: ignore[assignment]
    else:
        app.before_request(_only_this_user)

    @app.after_request
    def add_headers(response: Response) -> Response:
        sharing = _CONFIDENTIAL if "is_confidential" in g else _PUBLIC if settings.public_url else _PRIVATE
        response.headers.update(_SAFE_PAGES | sharing)
        return response


def _only_this_user() -> None:
    if not _is_direct():
        raise Forbidden(
            "This service is private: it answers only direct requests for localhost. To publish it, or to "
            "put it behind a proxy, start it with `semanno serve --public-url URL`."
        )
    if _is_from_another_site():
        raise Forbidden("This service is private: other sites' pages may not use it. See --public-url.")


def _is_direct() -> bool:
    """The name in Host also gives away a page whose own name has been pointed at this machine."""
    has_proxy_header = any(name.lower().startswith(_PROXY_HEADERS) for name, _ in request.headers)
    # A bare nginx `proxy_pass` adds no header, but it speaks HTTP/1.0, which browsers and libraries do not.
    is_old_http = request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0"
    is_local = request.remote_addr in (*LOOPBACK, None) and urlsplit(f"//{request.host}").hostname in LOOPBACK
    return is_local and not has_proxy_header and not is_old_http


def _is_from_another_site() -> bool:
    if request.origin is not None and request.origin != request.host_url.removesuffix("/"):
        return True
    follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not follows_link


def _mounted(application: WSGIApplication, public_url: str) -> WSGIApplication:
    """Links come from the public URL alone, never from headers. The proxy may keep or strip its path."""
    url = urlsplit(iri_to_uri(public_url))
    prefix = unquote(url.path, "latin-1").removesuffix("/")

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        environ |= {"wsgi.url_scheme": url.scheme, "HTTP_HOST": url.netloc, "SCRIPT_NAME": prefix}
        return application(environ | {"PATH_INFO": path or "/"}, start_response)

    return mounted
