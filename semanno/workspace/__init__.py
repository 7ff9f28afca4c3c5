"""The catalogue, and the operations that keep it and the graph in step."""

from semanno.workspace.adding import Added
from semanno.workspace.updating import Updated
from semanno.workspace.workspace import Workspace

__all__ = ["Added", "Updated", "Workspace"]
