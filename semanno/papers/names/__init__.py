"""Authors from their names."""

from semanno.papers.names.lists import people, unjoined
from semanno.papers.names.single import abbreviated, dblp_person, group, named, person, with_orcid

__all__ = ["abbreviated", "dblp_person", "group", "named", "people", "person", "unjoined", "with_orcid"]
