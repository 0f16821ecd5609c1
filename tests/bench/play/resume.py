"""Times `houserule play` as it takes up a game of 1,000 actions and one of 100,000. Fails past a factor of two."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Dict, List

RULES = Path(__file__).resolve().parents[2] / "fixtures" / "game_1.rules"
ROUND = "scout(blue)\nrequisition(red)\nscout(red)\nrequisition(blue)\n"
LENGTHS = (1_000, 100_000)
RUNS = 101


def milliseconds(command: List[str], lines: bytes = b"") -> float:
    started = time.perf_counter()
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (time.perf_counter() - started)


def main(program: str, folder: Path) -> int:
    games = {length: folder / f"{length}.game" for length in LENGTHS}
    play = [program, "play", str(RULES), "--seed", "1", "--game"]
    for length, game in games.items():
        scenario = folder / "scenario.play"
        scenario.write_text(ROUND * (length // ROUND.count("\n")))
        milliseconds([*play, str(game), "--scenario", str(scenario)])

    # In turns, so that both meet the same noise.
    times: Dict[int, List[float]] = {length: [] for length in LENGTHS}
    for _ in range(RUNS):
        for length, game in games.items():
            times[length].append(milliseconds([*play, str(game)], b"show\n"))

    print(f"{'Actions':>8} {'Game file':>10} {'Resume':>10} {'Replay':>10}   (resume: median of {RUNS} processes)")
    for length, game in games.items():
        print(f"{length:8,} {game.stat().st_size / 1e6:7.1f} MB {statistics.median(times[length]):7.1f} ms "
              f"{milliseconds([program, 'replay', str(game)]):7.0f} ms")
    short, long = (statistics.median(times[length]) for length in LENGTHS)
    print(f"Resuming the long game takes {long / short:.2f} times as long.")
    return 0 if long <= 2 * short else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(sys.argv[1], Path(scratch)))
