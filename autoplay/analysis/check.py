"""Validates any kind of file that autoplay reads."""

import os
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from autoplay.analysis.changes.studies import StudyForm, read_study, shipped_studies
from autoplay.analysis.regress.baseline import INDEX, baseline_folder, read_baseline, read_evidence
from autoplay.analysis.tournament.entrants import Participants
from autoplay.analysis.tournament.plan import MARKER, make_plan, shipped_tournaments
from autoplay.engine.actors import SIDES
from autoplay.engine.errors import AutoplayError, InputError
from autoplay.engine.names import fold
from autoplay.engine.wording import counted
from autoplay.files.text import read_text
from autoplay.files.toml import Table, locate, read_table
from autoplay.games.registry import SYSTEMS
from autoplay.scenario.hook_files import is_code
from autoplay.scenario.import_sheets import import_sheets
from autoplay.scenario.includes import CAST_KEYS, shipped_casts
from autoplay.scenario.kinds import is_a_scenario
from autoplay.scenario.loading import Scenario, Source, from_document, load, shipped_scenarios
from autoplay.scenario.rules import load_rules, read_shipped_or_own, shipped_rules
from autoplay.simulation.conformance import check_fair_play, check_matchup
from autoplay.simulation.matchup import DEFAULT_SEED, ROSTER, Matchup
from autoplay.simulation.stored import MANIFEST, edited_copies, open_results

TRIAL_RUNS = 2
LOOKAHEAD_ROUNDS = 1
SHEET_SUFFIXES = {".csv", ".db", ".json", ".md", ".tsv", ".txt", ".yaml", ".yml"}


@dataclass(frozen=True)
class Checked:
    """The result of `check`."""

    name: str
    kind: str
    about: str
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> pl.DataFrame:
        return pl.DataFrame([asdict(self)])

    def document(self) -> dict[str, Any]:
        return {"ok": True, **asdict(self)}


Checker = Callable[[str, str | None], Checked]  # takes the name, and any --rules


def check(name: str | Path, rules: str | Path | None = None) -> Checked:
    """Validates any file that autoplay reads, or a shipped name. Raises its first fault."""
    name, rules = str(name), None if rules is None else str(rules)
    if is_code(name) and os.path.isfile(name) and _defines_hooks(read_text(Path(name))):  # noqa: PTH113
        return _hooks(name)
    if fold(name) in map(fold, ROSTER.names()) or name.endswith(".py"):
        return _strategy(name, rules)
    if checker := _checker_of_stored(name):
        return checker(name, rules)
    path = _located(name)
    try:
        table = read_shipped_or_own(path)
    except InputError:
        if path.suffix.lower() in SHEET_SUFFIXES:
            return _sheets(name, rules)
        raise
    return _checker_of(table)(name, rules)


def _located(name: str) -> Path:
    known = shipped_scenarios() | shipped_rules() | shipped_casts()
    return locate("file or name", name, Path(), known | shipped_tournaments() | shipped_studies())


def _checker_of_stored(name: str) -> Checker | None:
    """The checker for stored results or a baseline, named by folder or by index file."""
    for index, checker in ((MANIFEST, _results), (INDEX, _baseline)):
        if Path(name).name == index or os.path.isfile(Path(name, index)):  # noqa: PTH113 (never raises)
            return checker
    return None


def _checker_of(table: Table) -> Checker:
    if MARKER in table:
        return _tournament
    if table.keys() & StudyForm.model_fields:
        return _study
    if table.keys() <= CAST_KEYS - {"include"} and len(table.keys() & SIDES) == 1:
        return _cast
    if is_a_scenario(table):
        return _scenario
    extends_a_strategy = fold(str(table.get("extends"))) in map(fold, ROSTER.names())
    lists_lines = any(isinstance(each, dict) and "turn" in each for each in table.values())
    if extends_a_strategy or lists_lines or table.keys() & {"lookahead", *map(fold, SYSTEMS)}:
        return _strategy
    return _rules


def _rules(name: str, _: str | None) -> Checked:
    return Checked(name, "rules", load_rules(name, Path()).title)


def _defines_hooks(source: str) -> bool:
    return bool(re.search(r"^class \w+\((\w+\.)*Hooks\)", source, re.MULTILINE))


def _hooks(name: str) -> Checked:
    """Plays them through the conformance suite in the game that they extend, or else in Fate."""
    rules = load_rules(name, Path(), typed=True)
    if rules.system.example:
        ground = load(shipped_scenarios()[rules.system.example], rules=name)
        check_matchup(Matchup.of(ground), DEFAULT_SEED, TRIAL_RUNS)
    return Checked(name, "rules", rules.title)


def _scenario(name: str, rules: str | None) -> Checked:
    scenario = load(name, rules=rules)
    game = Matchup.of(scenario).new_game()
    if scenario.rules.hooks:
        check_matchup(Matchup.of(scenario), DEFAULT_SEED, TRIAL_RUNS)
    size = f"{len(game.actors)} in the cast, {counted(len(scenario.graph), 'zones')}"
    about = f"{scenario.title} ({scenario.rules.title}; {size})"
    return Checked(name, "scenario", about, _remarks(scenario))


def _cast(name: str, rules: str | None) -> Checked:
    """Checks a file with one side only, by loading it against a placeholder opponent."""
    path = _located(name)
    table = read_table(path)
    [missing] = set(SIDES) - table.keys()
    table[missing] = [{"name": "the other side"}]
    scenario = from_document(table, Source(name, path.parent, rules), str(path))
    names = [each.name for side, each in scenario.form.cast() if side != missing]
    about = f"{', '.join(names)} ({scenario.rules.title})"
    alone = f"It has no [[{missing}]], so it can be included in a scenario, but not played alone."
    return Checked(name, "cast", about, [alone, *_remarks(scenario)])


def _remarks(scenario: Scenario) -> list[str]:
    coverage = [f"{name}: {text}." for name, text in scenario.prepared.coverage.items()]
    return scenario.notes + coverage + scenario.prepared.breaches


def _strategy(name: str, _: str | None) -> Checked:
    """Also plays it, on both sides, through the conformance suite in each of its games."""
    spec = ROSTER.load(name)
    games = [game for game in SYSTEMS if spec.plays(game)]
    for example in filter(None, (SYSTEMS[game].example for game in games)):
        ground = shipped_scenarios()[example]
        if spec.looks_ahead:  # a thousand times as slow, so it gets a short trial
            opening = load(ground, set={"round_limit": LOOKAHEAD_ROUNDS})
            check_fair_play(Matchup.of(opening, name), DEFAULT_SEED)
        else:
            check_matchup(Matchup.of(ground, name, name), DEFAULT_SEED, TRIAL_RUNS)
    notes = [] if games else ['It plays no game. Add a section, or extends = "balanced".']
    return Checked(name, "strategy", f"{spec.name} (plays {', '.join(games) or 'nothing'})", notes)


def _tournament(name: str, rules: str | None) -> Checked:
    plan = make_plan([name], rules=rules)
    entered = Participants(plan)
    if entered.disqualified:
        raise AutoplayError(f"{name}: {entered.disqualified[0].reason}")
    size = f"{len(entered.entrants)} strategies, {len(entered.pairings())} matchups"
    return Checked(name, "tournament", f"{plan.title} ({size})", entered.notes)


def _study(name: str, _: str | None) -> Checked:
    form = read_study(_located(name))
    untried = "The scenarios and rules that it names are read only when it is run."
    return Checked(name, "study", form.question, [untried])


def _sheets(name: str, rules: str | None) -> Checked:
    imported = import_sheets(name, rules=rules)
    advice = "`autoplay import` turns it into characters that play."
    return Checked(name, "sheets", imported.verdict, [*imported.notes, advice])


def _baseline(name: str, _: str | None) -> Checked:
    folder = baseline_folder(name)
    records = read_baseline(folder).records
    for record in records:
        read_evidence(folder, record)
    return Checked(name, "baseline", ", ".join(record.name for record in records))


def _results(name: str, _: str | None) -> Checked:
    folder, manifest = open_results(name)
    about = f"{manifest.experiment.command}: {', '.join(manifest.files)}"
    return Checked(name, "results", about, edited_copies(folder, manifest))
