"""Runs the program. No text of a user's is ever on its command line."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

StrPath: TypeAlias = str | os.PathLike[str]
Flag: TypeAlias = bool | int | float | StrPath | Sequence[StrPath] | None

BAD_INPUT, FAULTY = 2, 3  # exit codes


class Error(Exception):
    """The program failed. The message gives the cause and a remedy."""


class InputError(Error, ValueError):
    """The input was at fault, so trying again will not help. Nothing was changed."""


def program() -> str:
    """Returns the program in SETPIECE_PROGRAM, or else the wheel's own."""
    wanted = os.environ.get("SETPIECE_PROGRAM") or os.fspath(Path(__file__).parent / "bin" / ("setpiece" + ".exe" * (os.name == "nt")))
    if found := shutil.which(wanted):
        return found
    raise Error(f"{wanted}: there is no such program; install Setpiece with pip, or name a build of it in SETPIECE_PROGRAM")


def spell(flags: Mapping[str, Flag]) -> list[str]:
    """Spells no_gpu=True as --no-gpu=true, and a list as the flag once for each item."""
    words = []
    for name, value in flags.items():
        for one in value if isinstance(value, Sequence) and not isinstance(value, str) else [value]:
            if one is not None:
                text = str(one).lower() if isinstance(one, bool) else os.fspath(one) if isinstance(one, os.PathLike) else one
                words.append(f"--{name.replace('_', '-')}={text}")
    return words


def run(arguments: Sequence[StrPath], flags: Mapping[str, Flag], text: str = "") -> bytes:
    """Returns what a command prints, given some text on its standard input. A scene with faults is no error."""
    done = subprocess.run([program(), *arguments, *spell(flags)], input=text.encode(), capture_output=True, check=False)
    if done.returncode in (0, FAULTY):
        return done.stdout
    said = ("\n" + done.stderr.decode(errors="replace")).rpartition("\nsetpiece: ")[2].strip()
    raise (InputError if done.returncode == BAD_INPUT else Error)(said or f"the program ended with code {done.returncode}")
