from semanno.papers import Paper
from semanno.workspace import Workspace

TOPICS = ("linked data", "neural networks", "cryptography", "query optimization", "wireless sensor networks")


def set_up(reader):
    """Training needs twenty papers with accepted topics."""
    reader.sh("semanno add papers.bib")
    reader.names["workspace"] = workspace = Workspace()
    pairs = {f"{one} for {other}": one for one in TOPICS for other in TOPICS if one != other}
    workspace.add(Paper(id=title, title=title) for title in pairs)
    for title, topic in pairs.items():
        workspace.correct(title, accept=topic)
