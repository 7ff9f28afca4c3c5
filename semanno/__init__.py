"""Give research papers topics from an ontology and publish them as linked data."""
