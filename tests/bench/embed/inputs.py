"""Writes the benchmark's larger inputs into a folder: square maps, and long sources for `build` and luac."""

import random
import sys
from pathlib import Path
from typing import List, Tuple

KINDS = ["road", "track", "bridge"]
COST = """
state flooded[Zone.Link]: bool = no
state crowd[Zone]: 0..5 = 0

cost march over Zone {
  road:   1 + crowd[to]
  track:  3 + crowd[to]
  bridge: if flooded[link] then never else 2
}
"""

# The two say the same in as many lines.
RULES_SECTION = """## Section {n}
state stock_{n}[Side]: 0..99 = 10
[{n}.1] table chart_{n}(die: 1..6 clamp; strength: 0..) -> 0..9 {{
  | Die | 0-2 | 3-5 | 6-9 | 10+ |
  | 1   | 0   | 0   | 1   | {a}   |
  | 2-3 | 0   | 1   | {b}   | 3   |
  | 4-5 | 1   | {a}   | 3   | 4   |
  | 6   | {b}   | 3   | 4   | 5   |
}}
def losses_{n}(strength: 0..99, dug_in: bool) = chart_{n}(1d6 - (if dug_in then 1 else 0), strength)
action attack_{n}(side: Side, strength: 1..99) by side {{
  require stock_{n}[side] > {a} else "Too little stock."
  let lost = losses_{n}(strength, strength < {b})
  stock_{n}[side] = max(0, stock_{n}[side] - lost)
}}
trigger rally_{n} on attack_{n} when strength > {b} {{
  if 2d6 >= 9 {{
    say "{{side}} rallies."
  }}
}}
"""
LUA_SECTION = """-- Section {n}
do local stock = {{10, 10}}
local chart = {{
  columns = {{2, 5, 9, math.huge}},
  {{0, 0, 1, {a}}},
  {{0, 1, {b}, 3}},
  {{1, {a}, 3, 4}},
  {{{b}, 3, 4, 5}},
}}
local function losses(strength, dug_in) return look_up(chart, roll(1, 6) - (dug_in and 1 or 0), strength) end
function attack_{n}(side, strength)
  assert(stock[side] > {a}, "Too little stock.")
  local lost = losses(strength, strength < {b})
  stock[side] = math.max(0, stock[side] - lost)
end
on("attack_{n}", function(side, strength)
  if strength > {b} and roll(2, 6) >= 9 then
    say(side .. " rallies.")
  end
end) end
"""


def grid_links(side: int) -> List[Tuple[int, int, int]]:
    luck = random.Random(side)
    pairs = [(zone, zone + step) for zone in range(side * side) for step in (1, side)
             if zone + step < side * side and (step == side or (zone + 1) % side)]
    return [(a, b, index if index < len(KINDS) else int(luck.random() * 2.5)) for index, (a, b) in enumerate(pairs)]


def write_grids(folder: Path) -> None:
    header = ['#include "race.h"']
    for side in (10, 100):
        zones = side * side
        links = grid_links(side)
        lines = [f"pack grid_{zones}", "map Zone {", *(f"  zones z{zone}" for zone in range(zones)),
                 *(f"  z{a} <-> z{b} by {KINDS[kind]}" for a, b, kind in links), "}", COST]
        (folder / f"grid_{zones}.rules").write_text("\n".join(lines))
        header += [f"static const Link LINKS_{zones}[] = {{", *(f"{{{a}, {b}, {kind}}}," for a, b, kind in links), "};"]
    (folder / "grids.h").write_text("\n".join(header) + "\n")


def write_long_sources(folder: Path) -> None:
    for lines in (10_000, 100_000):
        sections = range(lines // RULES_SECTION.count("\n"))
        for ending, opening, section in ((".rules", "pack long\nsides { blue, red }\n", RULES_SECTION),
                                         (".lua", "", LUA_SECTION)):
            body = "".join(section.format(n=n, a=n % 7, b=n % 9) for n in sections)
            (folder / f"long_{lines}{ending}").write_text(opening + body)


if __name__ == "__main__":
    write_long_sources(Path(sys.argv[1]))
    write_grids(Path(sys.argv[1]))
