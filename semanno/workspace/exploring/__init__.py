"""Searching and counting a stored collection."""

from semanno.workspace.exploring.explorer import Explorer, Search

__all__ = ["Explorer", "Search"]
