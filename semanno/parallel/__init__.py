"""The same batch code on every core, or on a Dask cluster."""

from semanno.parallel.workers import Workers

__all__ = ["Workers"]
