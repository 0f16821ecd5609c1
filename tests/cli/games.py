"""What the tests of play and replay share."""

import json
import subprocess
from pathlib import Path
from typing import Any, Dict, List

from harness import HOUSERULE, ROOT, Case, Result

FERRY = (ROOT / "tests" / "fixtures" / "game_1.rules").read_text("utf-8")


def events(result: Result) -> List[Dict[str, Any]]:
    return [json.loads(line) for line in result.out.splitlines()]


def shown(result: Result) -> Dict[str, str]:
    """What `show` printed. Narration is indented, and so is passed over."""
    pairs = [line.split(" = ") for line in result.out.splitlines() if line[:1].islower() and line[:3] != "do "]
    return {pair[0]: pair[1] for pair in pairs if len(pair) == 2}


class GameCase(Case):
    """A test with the pack main.rules, which is The Ferry unless it writes another."""

    def setUp(self) -> None:
        super().setUp()
        self.write("main.rules", FERRY)
        self.game: Path = self.folder / "main.game"

    def play(self, lines: str, *flags: str, status: int = 0) -> Result:
        """The lines have '; ' between them."""
        return self.call("play", "main.rules", *flags, stdin=lines.replace("; ", "\n") + "\n", status=status)

    def sit(self, lines: str, *flags: str, status: int = 0) -> Result:
        return self.play(lines, "--game", self.game.name, *flags, status=status)

    def replay(self, *flags: str, status: int = 0) -> Result:
        return self.call("replay", self.game.name, *flags, status=status)

    def start(self, *flags: str, **options: Any) -> "subprocess.Popen[bytes]":
        """A sitting that goes on while the test does."""
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([HOUSERULE, "play", "main.rules", "--game", self.game.name, *flags],
                                   cwd=self.folder, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process
