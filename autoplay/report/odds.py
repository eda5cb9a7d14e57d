"""The screen for exact odds."""

from rich.console import RenderableType

from autoplay.players.solver import Odds
from autoplay.report.terminal import heading, table
from autoplay.simulation.matchup import Matchup

NEGLIGIBLE = 5e-7  # less would print as 0.0000%


def odds_screen(matchup: Matchup, odds: Odds) -> list[RenderableType]:
    scenario = matchup.scenario
    rows = [["win", f"{odds.win:.4%}"], ["loss", f"{odds.loss:.4%}"]]
    rows += [
        [f"  {ending}", f"{odds.endings[ending]:.4%}"]
        for ending in ("conceded", "taken out", "out of time")
        if NEGLIGIBLE < odds.endings[ending] < odds.loss - NEGLIGIBLE
    ]
    rare = {"draw": odds.draw, "unresolved": odds.unresolved}
    rows += [[name, f"{chance:.4%}"] for name, chance in rare.items() if chance > NEGLIGIBLE]
    rows.append([f"mean {scenario.system.words.rounds}", f"{odds.rounds:.4f}"])
    return [
        heading(scenario.title, f"{scenario.rules.title}, exact, {odds.states:,} states"),
        matchup.describe(),
        "",
        table(None, rows, right_from=1),
        "",
        table(None, [["Assumed", "; ".join(scenario.staging.assumptions) + "."]]),
    ]
