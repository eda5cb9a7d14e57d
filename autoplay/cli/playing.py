"""The commands that play a scenario."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from autoplay.cli import options as o
from autoplay.engine.errors import InputError

DEFAULT_SEED = 1


def stress(
    scenario: o.ScenarioName,
    party: o.Party = None,
    foes: o.Foes = None,
    character: o.Characters = None,
    runs: o.Runs = None,
    precision: o.Precision = None,
    seed: o.Seed = DEFAULT_SEED,
    jobs: o.Jobs = None,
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
    if out is None and (csv or events or overwrite):
        raise InputError("--csv, --events and --overwrite need --out DIR")
    loaded = o.open_scenario(scenario, rules, edits)

    from autoplay.analysis.stress import stress as play_many
    from autoplay.engine.game import COMPILED
    from autoplay.report.stress import idle_lines, lines_screen, stress_json, stress_screen
    from autoplay.report.terminal import progress_bar, show, warn
    from autoplay.simulation.matchup import ROSTER

    if not COMPILED:
        warn(["This install is not compiled, so it is slow. Use fewer --runs, or see the README."])
    with progress_bar() as progress, redirect_stdout(sys.stderr):
        result = play_many(
            loaded,
            party=party,
            foes=foes,
            characters=o.by_character(character),
            runs=runs,
            precision=o.parse_precision(precision),
            seed=seed,
            jobs=jobs,
            events=events,
            progress=progress,
            out=out,
            csv=csv,
            overwrite=overwrite,
        )
    warn(idle_lines(result, ROSTER.names()))
    if json:
        o.print_json(stress_json(result))
    else:
        show(*stress_screen(result), *(lines_screen(result, ROSTER.names()) if lines else []))


def play(
    scenario: o.ScenarioName,
    run: Annotated[int, Option(metavar="K", help="The run's number, from 0.")] = 0,
    party: o.Party = None,
    foes: o.Foes = None,
    character: o.Characters = None,
    seed: o.Seed = DEFAULT_SEED,
    rules: o.Rules = None,
    edits: o.Edits = None,
    json: o.Json = False,
) -> None:
    """What happened in one run, roll by roll?"""
    loaded = o.open_scenario(scenario, rules, edits)

    from autoplay.analysis.story import play as tell
    from autoplay.report.story import story_json, story_screen
    from autoplay.report.terminal import show

    with redirect_stdout(sys.stderr):
        own = o.by_character(character)
        story = tell(loaded, run, party=party, foes=foes, characters=own, seed=seed)
    if json:
        o.print_json(story_json(story))
    else:
        show(*story_screen(story))


def solve(
    scenario: o.ScenarioName,
    party: o.Party = None,
    foes: o.Foes = None,
    character: o.Characters = None,
    rules: o.Rules = None,
    edits: o.Edits = None,
    json: o.Json = False,
) -> None:
    """What are the exact odds of a small scenario? Unless you name a strategy, all play plain."""
    loaded = o.open_scenario(scenario, rules, edits)

    from autoplay.analysis.exact import matchup_to_solve, solve_matchup
    from autoplay.report.odds import odds_screen
    from autoplay.report.terminal import show

    with redirect_stdout(sys.stderr):
        matchup = matchup_to_solve(loaded, party, foes, o.by_character(character))
        odds = solve_matchup(matchup)
    if json:
        o.print_json({"party": matchup.party.name, "foes": matchup.foes.name, **asdict(odds)})
    else:
        show(*odds_screen(matchup, odds))


def repeat(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder written by --out.")],
    strategy: Annotated[
        list[str] | None, Option(metavar="FILE", help="A .py strategy that it used.")
    ] = None,
    jobs: o.Jobs = None,
    json: o.Json = False,
) -> None:
    """Play stored results again from their manifest. Exits with 1 if the runs differ."""
    from autoplay.analysis.stress import repeat as play_again
    from autoplay.report.stress import stress_json, stress_screen
    from autoplay.report.terminal import progress_bar, show

    with progress_bar() as progress, redirect_stdout(sys.stderr):
        result, same = play_again(folder, strategies=strategy or [], jobs=jobs, progress=progress)
    if json:
        o.print_json({**stress_json(result), "identical": same})
    else:
        verdict = "are identical to" if same else "DIFFER from"
        show(*stress_screen(result), "", f"These runs {verdict} those stored in {folder}.")
    raise Exit(0 if same else 1)
