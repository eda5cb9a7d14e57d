"""The stress screen, and the same as JSON."""

import polars as pl
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from autoplay.analysis.stress import Stress
from autoplay.analysis.summary import Summary
from autoplay.report.numbers import amount, percent, whole_or_tenths
from autoplay.report.terminal import heading, table

RUNS_FOR_A_DECIMAL = 20_000
STYLES = {
    "just-attack": "just attack",
    "balanced": "mix it up",
    "set-up-and-strike": "set up and strike",
}


def stress_screen(result: Stress) -> list[RenderableType]:
    featured, matchup = result.results[result.featured], result.matchups[result.featured]
    each = " each" if len(result.results) > 1 else ""
    runs = f"{featured.runs:,} run{'s' * (featured.runs > 1)}{each}"
    decimals = int(featured.runs >= RUNS_FOR_A_DECIMAL)
    assumed = "; ".join(result.assumptions)
    return [
        heading(
            result.scenario.title, f"{result.scenario.rules.title}, {runs}, seed {result.seed}"
        ),
        Text(result.verdict),
        "",
        _outcomes(result, decimals),
        "",
        _costs(result, featured, decimals),
        "",
        table(
            None,
            [
                [
                    "Foes    ",
                    matchup.foes.about_in(result.scenario.rules.game) or matchup.foes.name,
                ],
                ["Assumed", f"{assumed}. ± is the dice alone, not these assumptions."],
                *([name, f"{text}."] for name, text in result.scenario.staging.coverage.items()),
                *_findings(featured, decimals),
                *_fired(featured, decimals),
            ],
        ),
        f"Replay    {matchup.replay_command(result.seed, featured.typical_run)}  # typical",
        f"          {matchup.replay_command(result.seed, featured.worst_run)}  # worst",
    ]


def lines_screen(result: Stress, shipped: list[str]) -> list[RenderableType]:
    """How often each line fired, in the featured matchup. Shipped lines show only if they did."""
    featured = result.results[result.featured]
    parts: list[RenderableType] = []
    of_interest = (pl.col("fired") > 0) | ~pl.col("strategy").is_in(shipped)
    lines = result.lines.filter(of_interest, party=featured.party)
    for (side, strategy), rows in lines.group_by("side", "strategy", maintain_order=True):
        cells = [
            [f"  {row['decision']} {row['line']}", row["text"], f"{row['fired']:,}"]
            for row in rows.iter_rows(named=True)
        ]
        grid = table([f"{side}: {strategy}", "", "fired"], cells, right_from=2)
        grid.columns[0].no_wrap = True
        parts += ["", grid]
    return parts


def idle_lines(result: Stress, shipped: list[str]) -> list[str]:
    """A warning for each of the user's own files in which some line never fired."""
    idle = (
        result.lines.filter(~pl.col("strategy").is_in(shipped))
        .group_by("strategy", "decision", "line", maintain_order=True)
        .agg(pl.col("fired").sum())
        .filter(fired=0)
        .group_by("strategy", maintain_order=True)
        .agg(pl.format("{} {}", "decision", "line").str.join(", "))
    )
    return [
        f"{name}: these lines never fired: {lines}. See --lines." for name, lines in idle.rows()
    ]


def _style(summary: Summary, result: Stress) -> str:
    return STYLES[summary.party] if len(result.results) > 1 else summary.party


def _outcomes(result: Stress, decimals: int) -> Table:
    words = result.scenario.system.words
    columns = {"conceded": words.give_up, "taken out": "taken out"}
    rare = {"out of time": "too late", "both down": "draw", "round limit": "unresolved"}
    for ending, name in rare.items():
        if any(summary.endings[ending].value for summary in result.results):
            columns[ending] = name
    roomy = len(columns) == 2
    rows = [
        [
            f"  {_style(summary, result)}",
            percent(summary.win, decimals),
            *(percent(summary.endings[ending], decimals) for ending in columns),
            amount(summary.rounds) + (" ({}-{})".format(*summary.usual_rounds) if roomy else ""),
        ]
        for summary in result.results
    ]
    who = "If the players..." if len(rows) > 1 else "If the party plays"
    length = f"{words.rounds} (8 in 10)" if roomy else words.rounds
    return table([who, "win", *columns.values(), length], rows, right_from=1)


def _costs(result: Stress, summary: Summary, decimals: int) -> Table:
    words = result.scenario.system.words
    rows = [
        [
            f"  {cost.character}" + " (at risk)" * (cost.character == summary.at_risk),
            f"{amount(cost.spent)} of {whole_or_tenths(cost.budget)}",
            percent(cost.badly_hurt, decimals),
            percent(cost.taken_out, decimals),
            percent(cost.share_dealt, decimals),
        ]
        for cost in summary.costs
    ]
    headings = [words.spent.heading, words.badly_hurt.heading, "out", words.dealt.heading]
    return table([f"Cost ({_style(summary, result)})", *headings], rows, right_from=1)


def _findings(summary: Summary, decimals: int) -> list[list[str]]:
    shown = [
        f"{each.heading} "
        + (percent(each.estimate, decimals) if each.kind == "share" else amount(each.estimate))
        for each in summary.findings
    ]
    return [["Also", "; ".join(shown)]] if shown else []


def _fired(summary: Summary, decimals: int) -> list[list[str]]:
    by_character: dict[str, list[str]] = {}
    for use in summary.abilities:
        share = percent(use.share_of_runs, decimals).replace(" ", "\N{NO-BREAK SPACE}")
        by_character.setdefault(use.character, []).append(f"{use.name} {share}")
    lines = [f"{name}: {', '.join(uses)}" for name, uses in by_character.items()]
    return [["Fired", "\n".join(["in this share of runs:", *lines])]] if lines else []
