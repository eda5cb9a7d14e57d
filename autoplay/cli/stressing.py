"""The game master's commands."""

from typing import Annotated

from typer import Option

from autoplay.cli import options as o


def stress(
    scenario: o.ScenarioName,
    party: o.Party = None,
    foes: o.Foes = None,
    character: o.Characters = None,
    runs: o.Runs = None,
    precision: o.Precision = None,
    seed: o.Seed = o.DEFAULT_SEED,
    jobs: o.Jobs = None,
    cluster: o.Cluster = None,
    rules: o.Rules = None,
    edits: o.Edits = None,
    lines: Annotated[bool, Option("--lines", help="Show how often each tactic fired.")] = False,
    json: o.Json = False,
    out: o.Out = None,
    csv: o.Csv = False,
    events: o.Events = False,
    overwrite: o.Overwrite = False,
) -> None:
    """How will this go at the table, and what will it cost?"""
    loaded = o.open_scenario(scenario, rules, edits)

    from autoplay.analysis.stress import stress as play_many
    from autoplay.report.stress import idle_lines, lines_screen, stress_screen
    from autoplay.report.terminal import show, warn
    from autoplay.simulation.matchup import ROSTER

    with o.running(jobs, cluster, out, csv, events, overwrite) as options:
        result = play_many(
            loaded,
            party=party,
            foes=foes,
            characters=o.by_character(character),
            runs=runs,
            precision=o.parse_precision(precision),
            seed=seed,
            **options,
        )
    warn(idle_lines(result, ROSTER.names()))
    if json:
        o.print_json(result.document())
    else:
        show(*stress_screen(result), *(lines_screen(result, ROSTER.names()) if lines else []))


COMMANDS: o.Commands = {"stress": stress}
