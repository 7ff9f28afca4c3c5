"""The service: SPARQL, linked data and the JSON APIs, as a thin edge over a workspace."""

from semanno.web.app import create_app
from semanno.web.settings import ServerSettings

__all__ = ["ServerSettings", "create_app"]
