"""Runs the program, on a thread that never touches Blender's data."""

import json
import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

FAULTY = 3  # the exit code of a scene that was written, but falls short


class Error(Exception):
    """What a person is told, with its remedy."""


def find(chosen: str) -> str:
    """Returns the program that was chosen, or else the add-on's own, or else the one on the PATH."""
    own = Path(__file__).parent / "bin" / ("setpiece" + ".exe" * (os.name == "nt"))
    if not chosen and own.exists() and not os.access(own, os.X_OK):
        own.chmod(0o755)  # Unpacking a zip loses that.
    if found := shutil.which(chosen or (str(own) if own.exists() else "setpiece")):
        return found
    raise Error(f"{chosen or 'setpiece'}: there is no such program; choose it in the add-on's preferences")


class Job:
    """Some commands, run in a folder of their own."""

    def __init__(self, program: str, flags: list[str]) -> None:
        self.program, self.flags = program, flags
        self.scratch = tempfile.TemporaryDirectory(prefix="setpiece-", ignore_cleanup_errors=True)
        self.folder = Path(self.scratch.name).resolve()
        self.remarks: list[str] = []
        self.failure: Exception | None = None
        self.cancelled = False
        self.child: subprocess.Popen[bytes] | None = None
        self.turn = threading.Lock()

    def start(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except (Error, OSError) as failure:
                self.failure = failure
            else:
                self.failure = None

        self.failure = Error("The add-on failed; Blender's console says where")  # unless the work ends in a way that is foreseen
        self.thread = threading.Thread(target=guarded, daemon=True)
        self.thread.start()

    def cancel(self) -> None:
        with self.turn:
            self.cancelled = True
            if self.child:
                self.child.terminate()

    def run(self, *arguments: str, text: str = "") -> dict[str, Any]:
        """Returns the summary of a command. A person's words go in on its standard input."""
        with self.turn:
            if self.cancelled:
                raise Error("Cancelled")
            self.child = subprocess.Popen(
                [self.program, *arguments, "--no-render", "--json"],
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        out, said = self.child.communicate(text.encode())
        if self.child.returncode not in (0, FAULTY):
            raise Error(("\n" + said.decode(errors="replace")).rpartition("\nsetpiece: ")[2].strip() or "The program was stopped")
        summary: dict[str, Any] = json.loads(out)
        return summary

    def solve(self, *arguments: str, text: str = "") -> None:
        """Runs a command that lays things out, and notes where it falls short."""
        summary = self.run(*arguments, *self.flags, text=text)
        self.remarks += [f"{s['text']}; {s['remedy']}" for s in summary["shortfalls"]]
        self.remarks += [
            f"{u['relation']['subject']} is not {u['relation']['type']} its target: {u['reason']}" for u in summary["unmet"] or []
        ]

    def read(self, name: str) -> dict[str, Any]:
        data: dict[str, Any] = json.loads((self.folder / name).read_bytes())
        return data
