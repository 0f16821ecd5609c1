"""Runs the program as a user would. As a script, runs the test files named, or all of them."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Optional, Union

ROOT = Path(__file__).resolve().parents[2]
HOUSERULE = os.environ.get("HOUSERULE", str(ROOT / "build" / "houserule"))


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def json(self) -> Any:
        return json.loads(self.out)


def houserule(*arguments: Union[str, Path], stdin: Union[str, bytes] = "", cwd: Path = ROOT,
              env: Optional[Dict[str, str]] = None) -> Result:
    done = subprocess.run([HOUSERULE, *map(str, arguments)], cwd=cwd, env={**os.environ, **(env or {})},
                          input=stdin.encode() if isinstance(stdin, str) else stdin,
                          capture_output=True, timeout=300, check=False)
    result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
    if result.status not in (0, 1, 2) or "Sanitizer" in result.err or "runtime error:" in result.err:
        raise AssertionError(f"houserule {arguments} crashed with {result.status}:\n{result.err[-4000:]}")
    return result


def c_compiler() -> List[str]:
    """That of the build, at its strictest."""
    return [*shlex.split(os.environ.get("HOST_CC", "cc")), "-pedantic", "-Wall", "-Wextra", "-Werror"]


class Case(unittest.TestCase):
    """A test with a scratch folder, in which it runs the program."""

    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, contents: Union[str, bytes]) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def call(self, *arguments: Union[str, Path], status: int = 0, stdin: Union[str, bytes] = "",
             env: Optional[Dict[str, str]] = None) -> Result:
        result = houserule(*arguments, stdin=stdin, cwd=self.folder, env=env)
        self.assertEqual(result.status, status, result.out[-2000:] + result.err[-2000:])
        return result


def main() -> int:
    loader = unittest.TestLoader()
    names = sys.argv[1:]
    suite = loader.loadTestsFromNames(names) if names else loader.discover(str(Path(__file__).parent))
    result = unittest.TextTestRunner().run(suite)
    failed = len(result.failures) + len(result.errors)
    passed = max(0, result.testsRun - failed - len(result.skipped))
    print(f"{passed} passed, {failed} failed, {len(result.skipped)} skipped")
    return 0 if result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
