"""The examples in README.md and docs/ run here, a page at a time: `pytest tests/docs -k store`.

A page's blocks run in order, in a scratch folder with `examples/` and, at its top, the files of `samples/`.

| Block | What happens |
|---|---|
| `sh` | Bash runs each command, which must succeed. `cd` and `export` last, for Bash. `semanno serve` |
|  | takes a free port and stays up until the next one; `localhost:8000` in examples then leads to it. |
| `python` | It runs in a namespace that the page's blocks share. |
| `sparql` | It is asked of the default workspace, and must find something. |
| `text`, or none | It is output: the example before it must have printed each line. `…` stands for |
|  | anything, spaces do not count, and decimals may differ a little, as between processors. |

Comments on the lines just above a block, which readers do not see, change that:

    <!-- not run: it needs Docker -->           Click still parses its `semanno` commands
    <!-- not run "--dblp": it asks dblp -->     the same, for only the commands that have this text
    <!-- status: 3 -->                          its commands may also end with this status
    <!-- file: experts.rq -->                   the block is saved under this name (a query also runs)
    <!-- edit: path.py -->                      the block is a `diff` to make to this file
    <!-- output -->                             a `json` or other block is output too

What else a page needs is made by `set_up(reader)` in `set_ups/PAGE.py`, in lower case: see `Reader`, and
`set_ups/readme.py`. It runs in the scratch folder. Its further parameters are pytest fixtures.

No example may reach another machine: requests go to a proxy of ours, which fails the test.
"""

import inspect
import runpy
from pathlib import Path

import pytest

from tests.docs.blocks import ROOT, blocks_of
from tests.docs.reader import reading

PAGES = {page.stem.lower(): page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
SET_UPS = {file.stem: file for file in Path(__file__).parent.glob("set_ups/*.py")}


@pytest.mark.usefixtures("annotator")  # It downloads the model, which examples may not do.
@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page, tmp_path_factory, request):
    with reading(tmp_path_factory.mktemp(page)) as reader:
        if page in SET_UPS:
            set_up = runpy.run_path(str(SET_UPS[page]))["set_up"]
            set_up(reader, *map(request.getfixturevalue, list(inspect.signature(set_up).parameters)[1:]))
        for block in blocks_of(PAGES[page]):
            reader.follow(block)
