"""Checks the range that `stress` gives against strategies that play no part in making it.

    python training/measure_range.py --scenes 20

Run it with a compiled install. Three scenes in four are close fights, and the rest lopsided.
"""

from collections.abc import Iterator
from statistics import median

import typer
from corpus import GENERATORS, HELD_OUT, LEVELS, Seat

import autoplay
from autoplay.engine.actors import PARTY
from autoplay.players.strategy_spec import StrategyLike
from autoplay.simulation.matchup import DEFAULT_FOES, ROSTER

SHIPPED = ("focus-fire", "hoarder", "splurger", "kiter", "guardian", "set-up-and-strike")
VARIED = {
    "never-trades": {"fate": {"style": ["full hit"]}},
    "accepts-compels": {"fate": {"compelled": ["accept"]}},
    "pays-for-allies": {"fate": {"assist": [{"do": "invoke", "when": "0 < roll.short <= 2"}]}},
}
AIMS = (0.5, 0.7, 0.3, 1.0, 0.6, 0.85, 0.4, -1.0)  # the two extremes find the easiest and hardest
FRESH_DICE = 2
LOPSIDED = 0.03  # the seasoned table's chance is within this of 0% or 100%


def main(scenes: int = 20, runs: int = 400, skip: int = 500) -> None:
    """`runs` are those of each other strategy. `skip` moves on to other scenes."""
    misses: list[float] = []
    widths: dict[bool, list[float]] = {True: [], False: []}
    for seat in _scenes(scenes, HELD_OUT + skip):
        scenario = seat.scenario
        result = autoplay.stress(scenario, what_ifs=False, jobs=1)
        assert result.range
        low, high, likely = result.range.low, result.range.high, result.results[1].win.value
        widths[min(likely, 1 - likely) <= LOPSIDED].append(high - low)
        outside = {}
        for name, strategy in _strategies(scenario.system.game):
            played = autoplay.stress(scenario, party=strategy, runs=runs, seed=FRESH_DICE, jobs=1)
            win = played.results[0].win.value
            misses.append(max(low - win, win - high, 0))
            outside |= {name: f"{win:.0%}"} if misses[-1] else {}
        print(
            f"{scenario.title:28} {likely:4.0%}, {low:.0%} to {high:.0%}", outside or "", flush=True
        )
    held = misses.count(0)
    print(f"It holds {held} of {len(misses)} ({held / len(misses):.0%}).", end=" ")
    print(f"The worst miss is by {100 * max(misses):.0f} points.")
    for lopsided, each in widths.items():
        if each:
            width = f"median {100 * median(each):.0f} points, widest {100 * max(each):.0f}"
            print(f"{len(each)} {'lopsided' if lopsided else 'other'} scenes: {width}")


def _scenes(how_many: int, first_seed: int) -> Iterator[Seat]:
    """Each at the level that brings the seasoned table nearest to one of `AIMS`, by bisection."""
    for number in range(how_many):
        generate = GENERATORS["shadow-vale" if number % 5 == 4 else "fate"]
        low, high = LEVELS[0], LEVELS[-1]
        while low <= high:
            level = (low + high) // 2
            seat = Seat(generate(first_seed + number, level), PARTY, DEFAULT_FOES)
            too_easy = seat.score("balanced", 25, seed=0) > AIMS[number % len(AIMS)]
            low, high = (level + 1, high) if too_easy else (low, level - 1)
        yield seat


def _strategies(game: str) -> Iterator[tuple[str, StrategyLike]]:
    yield from ((name, name) for name in SHIPPED if ROSTER.standard(name).plays(game))
    for name, tactics in VARIED.items():
        if game in tactics:
            yield name, {"name": name, "extends": "balanced", **tactics}


if __name__ == "__main__":
    typer.run(main)
