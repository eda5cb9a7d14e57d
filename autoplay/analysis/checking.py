"""Is this file good? It may be a scenario, a rules file or a strategy."""

from dataclasses import dataclass, field
from pathlib import Path

from autoplay.engine.names import fold
from autoplay.files.toml import locate, read_table
from autoplay.scenario.loading import load, shipped_scenarios
from autoplay.scenario.rules import load_rules, shipped_rules
from autoplay.simulation.conformance import check_matchup
from autoplay.simulation.matchup import DEFAULT_SEED, ROSTER, Matchup
from autoplay.systems.registry import SYSTEMS

TRIAL_RUNS = 2
SCENE_KEYS = {"party", "foes", "map", "house_rules", "rules"}


@dataclass(frozen=True)
class Checked:
    name: str
    kind: str
    about: str
    notes: list[str] = field(default_factory=list)


def check(name: str, rules: str | None = None) -> Checked:
    """Raises the first fault that it finds."""
    if fold(name) in map(fold, ROSTER.names()) or name.endswith(".py"):
        return _strategy(name)
    path = locate("file or name", name, Path(), shipped_scenarios() | shipped_rules())
    table = read_table(path)
    if table.keys() & SCENE_KEYS:
        return _scenario(name, rules)
    extends_a_strategy = fold(str(table.get("extends"))) in map(fold, ROSTER.names())
    lists_lines = any(isinstance(each, dict) and "turn" in each for each in table.values())
    if extends_a_strategy or lists_lines or table.keys() & map(fold, SYSTEMS):
        return _strategy(name)
    return Checked(name, "rules", load_rules(name, Path()).title)


def _scenario(name: str, rules: str | None) -> Checked:
    scenario = load(name, rules=rules)
    game = Matchup.of(scenario).new_game()
    staging = scenario.staging
    coverage = [f"{name}: {text}." for name, text in staging.coverage.items()]
    zones = len(scenario.graph)
    size = f"{len(game.actors)} in the cast, {zones} zone{'s' * (zones > 1)}"
    about = f"{scenario.title} ({scenario.rules.title}; {size})"
    return Checked(name, "scenario", about, scenario.notes + coverage + staging.breaches)


def _strategy(name: str) -> Checked:
    """Also plays it, on both sides, through the conformance suite in each of its games."""
    playbook = ROSTER.load(name)
    games = [game for game in SYSTEMS if playbook.plays(game)]
    for game in games:
        scenario = load(SYSTEMS[game].proving_ground)
        check_matchup(Matchup.of(scenario, name, name), DEFAULT_SEED, TRIAL_RUNS)
    notes = [] if games else ['It plays no game. Add a section, or extends = "balanced".']
    return Checked(
        name, "strategy", f"{playbook.name} (plays {', '.join(games) or 'nothing'})", notes
    )
