"""Linked data: the RDF model, its syntaxes, the store, SPARQL and validation."""

from semanno.graph.profiles import PROFILES, Profile
from semanno.graph.stream import to_graph, write_rdf
from semanno.graph.syntaxes import RDF_FORMATS
from semanno.graph.terms import DEFAULT_BASE

__all__ = ["DEFAULT_BASE", "PROFILES", "RDF_FORMATS", "Profile", "to_graph", "write_rdf"]
