"""A long run as files of a fixed size, with a manifest, so that it can resume and be loaded elsewhere."""

from semanno.shards.graph_store import send_triples
from semanno.shards.reading import Shards
from semanno.shards.writing import write_parquet, write_shards

__all__ = ["Shards", "send_triples", "write_parquet", "write_shards"]
