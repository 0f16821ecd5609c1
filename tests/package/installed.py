"""Installs houserule in a scratch prefix, moves the prefix, and works with it away from the checkout."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Dict, Optional, Union

from harness import ROOT, Case

Word = Union[str, Path]
JOBS = f"-j{os.cpu_count() or 1}"
STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Werror"
MAKE_HERE = ["make", "-C", str(ROOT), f"BUILD={os.environ.get('BUILD', 'build')}"]
OUTER_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "BUILD", "HOUSERULE", "PREFIX", "DESTDIR", "LIBDIR")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in OUTER_MAKE}


def run(*words: Word, cwd: Path, env: Optional[Dict[str, str]] = None, stdin: str = "", fails: bool = False) -> str:
    """Gives both outputs."""
    done = subprocess.run(words, cwd=cwd, env={**ENVIRONMENT, **(env or {})}, input=stdin, encoding="utf-8",
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=1800, check=False)
    if (done.returncode != 0) != fails:
        raise AssertionError(f"{words} ended with {done.returncode}:\n{done.stdout[-4000:]}")
    return done.stdout


@functools.lru_cache(maxsize=None)
def moved_prefix() -> Path:
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    run(*MAKE_HERE, "install", f"PREFIX={folder / 'first'}", cwd=folder)
    return (folder / "first").rename(folder / "moved prefix")


class Installed(Case):
    """A test whose scratch folder holds a copy of the example hosts, with `prefix` on the paths."""

    def setUp(self) -> None:
        super().setUp()
        self.folder = self.folder / "my games"
        shutil.copytree(ROOT / "examples" / "hosts", self.folder, ignore=shutil.ignore_patterns("build"))
        self.prefix = moved_prefix()

    def shell(self, *words: Word, stdin: str = "", fails: bool = False) -> str:
        env = {"PATH": f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
               "PKG_CONFIG_PATH": str(self.prefix / "lib" / "pkgconfig")}
        return run(*words, cwd=self.folder, env=env, stdin=stdin, fails=fails)

    def cmake(self, source: str, *flags: str) -> None:
        self.shell("cmake", "-S", source, "-B", f"{source}/build", f"-DCMAKE_C_FLAGS={STRICT}",
                   f"-DCMAKE_CXX_FLAGS={STRICT}", *flags)
        self.shell("cmake", "--build", f"{source}/build", JOBS)

    def change(self, name: Word, old: str, new: str) -> None:
        path = self.folder / name
        text = path.read_text("utf-8")
        self.assertIn(old, text)
        time.sleep(1)  # for file systems that keep whole seconds
        path.write_text(text.replace(old, new), "utf-8")
