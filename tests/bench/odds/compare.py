"""Times `houserule odds` beside its peers, and makes sure that icepool finds the same fractions.

Our time is the whole process, from its start to the last byte of JSON read from a pipe. icepool's is the
calculation alone, in a new process each time so that its caches are cold. Each is the best of several runs.
"""

import json
import shutil
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path
from typing import Any, List, NamedTuple, Optional, Tuple

HERE = Path(__file__).parent
OUR_RUNS = 20
PEER_RUNS = 5
PEER_SECONDS = 10  # after which a peer gets no further run
DICELAB_PATIENCE = 20


class Work(NamedTuple):
    name: str
    arguments: List[str]
    dicelab: Optional[str] = None


WORK = [
    Work("100d10kh50", ["-e", "100d10kh50"]),
    Work("300d6", ["-e", "300d6"], "sum(300#d6)"),
    Work("1000d6", ["-e", "1000d6"], "sum(1000#d6)"),
    Work("Risk, 60 a side", [str(HERE / "risk.rules"), "battle", "--set", "armies=60"]),
    Work("Volleys, 20 a side", [str(HERE / "volleys.rules"), "--set", "strength=20"]),
]


def timed(command: List[str], given: str = "", patience: Optional[float] = None) -> Tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run(command, input=given.encode() or None, stdout=subprocess.PIPE, check=True, timeout=patience)
    return time.perf_counter() - start, done.stdout


def peak_mebibytes(command: List[str]) -> str:
    """A child's peak includes its parent's up to the exec, so the parent must be small."""
    if not Path("/usr/bin/time").exists():
        return "?"
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, check=False)
    return f"{int(done.stderr) / 1024:.0f} MiB" if done.returncode == 0 else "?"


def with_icepool(python: str, work: Work) -> Any:
    runs: List[Any] = []
    while len(runs) < PEER_RUNS and sum(run["seconds"] for run in runs) < PEER_SECONDS:
        runs.append(json.loads(timed([python, "-B", str(HERE / "with_icepool.py"), work.name])[1]))
    return min(runs, key=lambda run: float(run["seconds"]))


def with_dicelab(work: Work, ours: float) -> str:
    if not work.dicelab or not shutil.which("dicelab"):
        return "-"
    try:
        seconds = timed(["dicelab", "--calc"], work.dicelab, DICELAB_PATIENCE)[0]
    except subprocess.TimeoutExpired:
        return f"over {DICELAB_PATIENCE} s"
    return f"{1000 * seconds:.0f} ms ({seconds / ours:.0f}x)"


def same_chances(output: bytes, peer: Any) -> bool:
    outcomes = json.loads(output)["questions"][0]["answers"][0]["reports"][0]["outcomes"]
    ours = {value: Fraction(chance) for value, chance in outcomes.items()}
    return ours == {value: Fraction(weight, peer["total"]) for value, weight in peer["weights"].items()}


def main(houserule: str, python: str) -> int:
    found = subprocess.run([python, "-B", "-c", "import icepool; print(icepool.__version__)"], capture_output=True,
                           text=True, check=False)
    version = found.stdout.strip() if found.returncode == 0 else ""
    if not version:
        print(f"{python} can't import icepool, so that is left out. Name one that can with ICEPOOL_PYTHON=.")
    if not shutil.which("dicelab"):
        print("dicelab is not installed, so that is left out.")
    row = "{:<20}{:>11}{:>9}{:>20}{:>26}"
    print(row.format("Exact odds", "houserule", "memory", f"icepool {version}", "dicelab (floating point)"))
    for work in WORK:
        command = [houserule, "odds", *work.arguments, "--format", "json"]
        ours, output = min(timed(command) for _ in range(OUR_RUNS))
        beside = "-"
        if version:
            peer = with_icepool(python, work)
            if not same_chances(output, peer):
                print(f"{work.name}: icepool finds other chances")
                return 1
            beside = f"{1000 * peer['seconds']:.0f} ms ({peer['seconds'] / ours:.0f}x)"
        print(row.format(work.name, f"{1000 * ours:.1f} ms", peak_mebibytes(command), beside,
                         with_dicelab(work, ours)), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
