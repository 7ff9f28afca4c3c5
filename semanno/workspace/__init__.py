"""The catalogue, and the operations that keep it and the graph in step."""

from semanno.workspace.adding import Added
from semanno.workspace.workspace import Workspace

__all__ = ["Added", "Workspace"]
