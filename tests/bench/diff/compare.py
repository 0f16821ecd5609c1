"""Times `diff --no-odds` beside `check` of the same two files. It should take at most three times as long."""

import sys
import tempfile
from pathlib import Path

from scale import LARGE, SHAPES, measure

ROOT = Path(__file__).resolve().parents[3]
SHIPPED = {
    "club, two versions": ("examples/club/house_2024.rules", "examples/club/house_2025.rules"),
    "gate_of_hell, base and variant": ("rulesets/gate_of_hell/base.rules", "rulesets/gate_of_hell/variant.rules"),
    "house_divided, base and variant": ("rulesets/house_divided/base.rules", "rulesets/house_divided/optional.rules"),
    "skirmish, with itself": ("rulesets/skirmish/optional.rules", "rulesets/skirmish/optional.rules"),
}


def show(program: str, title: str, folder: Path, old: str, new: str, rounds: int) -> None:
    check = min(measure(program, folder, ["check", old, new])[0] for _ in range(rounds))
    diff = min(measure(program, folder, ["diff", "--no-odds", old, new])[0] for _ in range(rounds))
    print(f"| {title} | {check:.1f} | {diff:.1f} | {diff / check:.1f} |", flush=True)


def main() -> None:
    program = sys.argv[1]
    print(f"Milliseconds of processor time. Made-up packs have {LARGE:,} items, and nearly all of them differ.\n")
    print("| Packs | check both | diff | ratio |\n|---|---|---|---|")
    for title, (old, new) in SHIPPED.items():
        show(program, title, ROOT, old, new, rounds=10)
    with tempfile.TemporaryDirectory() as scratch:
        for shape in SHAPES:
            for edit, name in enumerate(("old", "new")):
                Path(scratch, f"{name}.rules").write_text("pack scale\n" + shape(LARGE, edit))
            show(program, shape.__name__, Path(scratch), "old.rules", "new.rules", rounds=1)


if __name__ == "__main__":
    main()
