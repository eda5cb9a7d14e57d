"""Turns per CPU-second through the Mesa agents, tables kept, as multiples of the yardstick.

Run it against a compiled install:  python tests/benchmark.py
"""

import time
from pathlib import Path
from statistics import median

import yardstick

import autoplay
from autoplay.engine.game import COMPILED

CASES = Path(__file__).parent / "cases"
ROUNDS = 5
OTHER_KINDS = ["hyperdrive-refit", "flight-spell", "rooftop-chase", "saving-the-ferry"]


class HitsTheWeakest(autoplay.Strategy):
    """A user's Python strategy that picks each action."""

    extends = "plain"

    def turn(self, choice):
        options = choice.options("attack") or choice.options("approach")
        return min(options, key=lambda option: option.target.toughness, default=None)

    def project(self, choice):
        return max(choice.options("attempt"), key=lambda option: option.target.edge, default=None)

    def casting(self, choice):
        return choice.options("draw" if choice.me.capacity else "release")[0]

    def groundwork(self, choice):
        return next(iter(choice.options("shape scene")), None)

    def contest(self, choice):
        return None if choice.contest.leading else next(iter(choice.options("shape scene")), None)


def turns_per_second(scenario, strategy, runs):
    started = time.process_time()
    result = autoplay.stress(scenario, party=strategy, foes=strategy, runs=runs, jobs=1)
    return result.results[0].turns / (time.process_time() - started)


def ratio(scenario, strategy, runs):
    """Each timing is paired with its own yardstick, so that a change of clock speed cancels."""
    turns_per_second(scenario, strategy, 100)
    return median(
        turns_per_second(scenario, strategy, runs) / yardstick.turns_per_second(2000)
        for _ in range(ROUNDS)
    )


def scenarios():
    """A 4-against-4 for each preset, and then a shipped scenario of each other kind."""
    variants = {
        "bench-4v4": ["fate-condensed", "dying-sun"],
        "bench-dungeon": ["dungeon-of-fate-stressless"],
    }
    for path in sorted(CASES.glob("bench-*.toml")):
        yield path.stem, autoplay.load(path)
        for rules in variants.get(path.stem, []):
            yield f"  {rules}", autoplay.load(path, rules=rules)
    for name in OTHER_KINDS:
        yield name, autoplay.load(name)


def main():
    runs = 10_000 if COMPILED else 200
    print(f"{'compiled' if COMPILED else 'interpreted'}; median of {ROUNDS} x {runs:,} runs")
    print(f"{'x yardstick':34}{'plain':>10}{'balanced':>10}{'Python':>10}")
    for label, scenario in scenarios():
        ratios = [ratio(scenario, each, runs) for each in ("plain", "balanced", HitsTheWeakest)]
        print(f"{label:34}" + "".join(f"{each:10.1f}" for each in ratios))


if __name__ == "__main__":
    main()
