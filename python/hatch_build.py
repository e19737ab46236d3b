"""Builds the program into the wheel. GOOS and GOARCH choose the system, as for any Go program."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is linked statically, so it runs with either C library.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}
PAGES = ["internal/picture/report", "internal/studio/page"]


class ProgramHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not shutil.which("go"):
            raise RuntimeError("Setpiece is built with Go; install Go 1.26 or later from https://go.dev/dl, or install a wheel")
        if npm := shutil.which("npm"):
            for page in PAGES:
                if not Path(self.root, page, "node_modules").exists():
                    self.run(npm, "ci", "--prefix", page, "--omit=dev", "--no-audit", "--no-fund")
                self.run(npm, "run", "--prefix", page, "--if-present", "build")
        else:
            self.app.display_warning("There is no npm, so this build has no studio, and its reports have no 3D viewer.")
        system, architecture = self.run("go", "env", "GOOS", "GOARCH").split()
        self.folder = tempfile.TemporaryDirectory()
        program = Path(self.folder.name, "setpiece.exe" if system == "windows" else "setpiece")
        self.run("go", "build", "-trimpath", "-ldflags=-s -w", "-o", str(program), "./cmd/setpiece")
        build_data["force_include"][str(program)] = f"setpiece/bin/{program.name}"
        build_data["pure_python"] = False
        if platform := PLATFORMS.get(f"{system}/{architecture}"):
            build_data["tag"] = f"py3-none-{platform}"
        else:
            build_data["infer_tag"] = True

    def run(self, *command: str) -> str:
        return subprocess.check_output(command, cwd=self.root, env=os.environ | {"CGO_ENABLED": "0"}, text=True)
