"""Someone who follows a page of the manual."""

import io
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import threading
import time
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

from tests.docs.blocks import ROOT, commands_of, edited, lines_not_printed, parse_semanno_calls

# What would leave this machine without asking the proxy.
_ELSEWHERE = re.compile(r"^(docker|sbatch|srun|ssh)\b|\bpip install|(tcp|tls)://(?!localhost|127\.0\.0\.1)")
_PATIENCE = 600


class Reader:
    def __init__(self, notes):
        self.names = {"__name__": "__main__"}
        """The namespace of the Python blocks."""
        self.replacements = {}
        """Text in examples → what runs instead, such as a real host → a server on loopback."""
        self.not_run = {}
        """Text in commands → why they cannot run here. As the `not run` comment."""
        self.cleanup = ExitStack()
        """Closed after the page's last block."""
        self._notes = notes
        self._server = self.cleanup.enter_context(ExitStack())
        self._printed = ""

    def follow(self, block):
        try:
            self._follow(block)
        except Exception as error:
            error.add_note(f"In the example at {block.place}")
            raise

    def sh(self, command, *, status=0):
        """What it printed. A command that ends in `&` runs on until the page ends."""
        command = self._replaced(command)
        assert not _ELSEWHERE.search(command), f"Mark this as not run: {command}"
        if re.match(r"semanno serve\b", command):
            return self._serve(command)
        if background := re.fullmatch(r"(.*[^&])&(\s+#.*)?", command, re.DOTALL):
            self.cleanup.enter_context(self._started(background[1]))
            return ""
        state = shlex.quote(str(self._notes / "state"))
        with self._started(f"{command}\n{{ export -p; printf 'cd %q' \"$PWD\"; }} >{state}") as (bash, log):
            ended = bash.wait(_PATIENCE)
        printed = log.read_text(encoding="utf-8", errors="replace")
        assert ended in (0, status), f"{command}\nended with {ended}:\n{printed}"
        return printed

    def _follow(self, block):
        if "file" in block.marks:
            Path(block.marks["file"]).write_text(block.code, encoding="utf-8")
        if "edit" in block.marks:
            file = Path(block.marks["edit"])
            file.write_text(edited(file.read_text(encoding="utf-8"), block.code), encoding="utf-8")
        elif "output" in block.marks or (block.language in ("", "text") and "file" not in block.marks):
            missing = [] if block.not_run else lines_not_printed(block.code, self._printed)
            assert not missing, f"{missing} is not in what was printed:\n{self._printed}"
        elif block.language == "sh":
            self._printed = "".join(self._command(command, block) for command in commands_of(block.code))
        elif block.language == "python" and "file" not in block.marks:
            code = compile(self._replaced(block.code), block.place, "exec", dont_inherit=True)
            if not block.not_run:
                with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as out:
                    exec(code, self.names)
                self._printed = out.buffer.getvalue().decode()
        elif block.language == "sparql" and not block.not_run:
            self._printed = self.sh(f"semanno query --format jsonl {shlex.quote(block.code)}")
            assert self._printed.strip(), "The query finds nothing."

    def _command(self, command, block):
        if any(text in command for text in (*block.not_run, *self.not_run)):
            parse_semanno_calls(command)
            return ""
        return self.sh(command, status=int(block.marks.get("status", 0)))

    def _replaced(self, code):
        for text, replacement in self.replacements.items():
            code = code.replace(text, replacement)
        return code

    def _serve(self, command):
        self._server.close()
        words = re.sub(r"\s+#.*", "", command).removesuffix("&")
        bash, log = self._server.enter_context(self._started(f"{words} --port 0"))
        deadline = time.monotonic() + _PATIENCE
        while not (found := re.search(r"Serving on http://\S+:(\d+)/", printed := log.read_text("utf-8"))):
            assert bash.poll() is None, f"{command}\nended:\n{printed}"
            assert time.monotonic() < deadline, f"{command}\ndoes not serve:\n{printed}"
            time.sleep(0.05)
        self.replacements |= {f"{host}:8000": f"{host}:{found[1]}" for host in ("localhost", "127.0.0.1")}
        return printed.replace(f":{found[1]}/", ":8000/")

    @contextmanager
    def _started(self, command):
        """Bash, as the last command left it, and the file that it prints to."""
        log = self._notes / f"{len(list(self._notes.iterdir()))}.log"
        script = (
            f"source {shlex.quote(str(self._notes / 'state'))}; set -eo pipefail\n"
            f'curl() {{ command curl --fail-with-body --no-progress-meter "$@"; }}\n{command}'
        )
        with log.open("wb") as out:
            bash = subprocess.Popen(["bash", "-c", script], stdin=subprocess.DEVNULL, stdout=out, stderr=out)
        try:
            yield bash, log
        finally:
            if bash.poll() is None:
                _end(psutil.Process(bash.pid))
                bash.wait()


def _end(parent):
    for process in (*parent.children(recursive=True), parent):
        with suppress(psutil.NoSuchProcess):
            process.kill()


@contextmanager
def reading(scratch):
    """A reader in a new folder under `scratch`, cut off from other machines."""
    folder, notes = scratch / "folder", scratch / "notes"
    shutil.copytree(ROOT / "samples", folder)
    shutil.copytree(ROOT / "examples", folder / "examples")
    notes.mkdir()
    (notes / "state").touch()
    with pytest.MonkeyPatch.context() as patch, _refusing_proxy() as proxy:
        patch.chdir(folder)
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
        patch.setenv("BROWSER", "true")
        patch.delenv("SEMANNO_WORKSPACE", raising=False)
        proxies = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "localhost,127.0.0.1"}
        for name, value in proxies.items():
            patch.setenv(name, value)
            patch.setenv(name.upper(), value)
        patch.setattr("urllib.request._opener", None)  # It remembers the proxies of its first use.
        reader = Reader(notes)
        with reader.cleanup:
            yield reader


@contextmanager
def _refusing_proxy():
    asked = []

    class Refusal(BaseHTTPRequestHandler):  # With no `do_` method, it answers every request with an error.
        def log_request(self, *_):
            asked.append(self.requestline)

    with ThreadingHTTPServer(("127.0.0.1", 0), Refusal) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
    assert not asked, f"An example tried to reach another machine: {asked}"
