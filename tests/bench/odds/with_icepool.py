"""Does one piece of work with icepool, and prints as JSON the seconds that it took and the chances."""

import functools
import importlib
import json
import sys
import time
from typing import Any, Callable, Dict, Tuple

icepool: Any = importlib.import_module("icepool")


def risk(armies: int) -> Any:
    @functools.lru_cache(maxsize=None)
    def losses(attacking: int, defending: int) -> Any:
        pairs = min(attacking, defending)
        won = icepool.d6.pool(attacking).highest(pairs).sort_pair(">", icepool.d6.pool(defending).highest(pairs)).size()
        return won.map(lambda count: (pairs - count, count))

    def throw(red: int, blue: int) -> Any:
        if red == 0 or blue == 0:
            return red, blue
        return losses(min(red, 3), min(blue, 2)).map(lambda lost, won: (red - lost, blue - won), star=True)

    return icepool.map(throw, (armies, armies), star=True, repeat=2 * armies).marginals[0]


def volleys(strength: int) -> Any:
    @functools.lru_cache(maxsize=None)
    def hits(men: int, targets: int) -> Any:
        return (men @ (icepool.d6 == 6)).map(lambda count: min(int(count), targets))

    @functools.lru_cache(maxsize=None)
    def left(ours: int, theirs: int) -> Any:
        if ours == 0 or theirs == 0:
            return icepool.Die([ours])

        def after(dealt: int, taken: int) -> Any:
            return left(ours - taken, theirs - dealt) if dealt or taken else icepool.Reroll

        return icepool.map(after, hits(ours, theirs), hits(theirs, ours)).simplify()

    return left(strength, strength)


WORK: Dict[str, Callable[[], Any]] = {
    "100d10kh50": lambda: icepool.d10.highest(100, 50),
    "300d6": lambda: 300 @ icepool.d6,
    "1000d6": lambda: 1000 @ icepool.d6,
    "Risk, 60 a side": lambda: risk(60),
    "Volleys, 20 a side": lambda: volleys(20),
}


def timed(work: Callable[[], Any]) -> Tuple[float, Any]:
    start = time.perf_counter()
    die = work()
    return time.perf_counter() - start, die


if __name__ == "__main__":
    sys.setrecursionlimit(10000)  # icepool goes one call deeper for each die
    seconds, result = timed(WORK[sys.argv[1]])
    json.dump({"seconds": seconds, "total": result.denominator(),
               "weights": {str(value): weight for value, weight in result.items() if weight}}, sys.stdout)
