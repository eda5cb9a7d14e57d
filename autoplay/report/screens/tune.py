"""The tune screen."""

from rich.console import RenderableType
from rich.text import Text

from autoplay.analysis.tuning.targets import Measures
from autoplay.analysis.tuning.tune import Tuning
from autoplay.report.numbers import amount, percent
from autoplay.report.terminal import heading, table


def tune_screen(result: Tuning) -> list[RenderableType]:
    scenario, runs = result.scenario, result.before.runs
    rows = [["", "as it stands", *_numbers(result.before)]]
    for number, offer in enumerate(result.offers, 1):
        rows.append([str(number), "\nand ".join(offer.changes), *_numbers(offer.after)])
    grid = table(["", "", "win", "anyone out", scenario.system.words.rounds], rows, right_from=2)
    tried = f"{result.tried} edits were tried. " * bool(result.tried)
    notes = [
        ("Locked", ", ".join(result.locks)),
        ("Assumed", f"{result.matchup.describe()} The ± is the dice alone."),
        ("Checked", f"{tried}Each row is from {runs:,} runs on fresh dice."),
    ]
    return [
        heading(scenario.title, f"{scenario.rules.title}, seed {result.seed}"),
        Text(f"Target: {_target(result)}."),
        Text(result.verdict, "bold"),
        "",
        grid,
        "",
        table(None, [(f"{name:8}", text) for name, text in notes if text]),
    ]


def _target(result: Tuning) -> str:
    target = result.target
    if not target.is_a_chance:
        rounds = result.scenario.system.words.rounds
        return f"{target.value:g} {rounds} on average, to within {target.tolerance:.1f}"
    what = "the party wins" if target.measure == "win" else "somebody is taken out in"
    points = f"{target.tolerance * 100:g} point{'s' * (target.tolerance > 0.01)}"
    return f"{what} {target.value * 100:g}% of runs, to within {points}"


def _numbers(measures: Measures) -> list[str]:
    return [percent(measures.win), percent(measures.taken_out), amount(measures.rounds)]
