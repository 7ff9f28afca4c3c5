"""The application on waitress."""

import logging
import socket

import waitress
from flask import Flask

from semanno.errors import SemannoError
from semanno.graph.sparql import MEGABYTE
from semanno.web.settings import REQUEST_MEGABYTES, ServerSettings

_THREADS = 32  # Most of them only wait for a query worker.


def listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SemannoError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --port."
        ) from error


def serve(app: Flask, listener: socket.socket, settings: ServerSettings) -> None:
    """Until interrupted."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app,
        sockets=[listener],
        threads=_THREADS,
        ident="semanno",
        # waitress reads a whole body before the application can refuse it. Its own refusal is terse and
        # drops the connection, so it is kept for what is far too large.
        max_request_body_size=2 * max(settings.upload_megabytes, REQUEST_MEGABYTES) * MEGABYTE,
        clear_untrusted_proxy_headers=False,  # The private mode has to see them. Nothing trusts them.
        asyncore_use_poll=True,
        _quiet=True,
    )
