"""What ships, and the reference lists that are made from the code."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from autoplay.analysis.changes.studies import read_study, shipped_studies
from autoplay.analysis.estimates import Estimate
from autoplay.analysis.tournament.plan import shipped_tournaments
from autoplay.engine.vocabulary import CHARACTER
from autoplay.files.toml import as_keys, as_toml, read_table
from autoplay.games.base_forms import origin_of
from autoplay.games.bestiary import HARD, Creature, Threat
from autoplay.games.registry import BROKEN, SYSTEMS
from autoplay.report.numbers import percent
from autoplay.scenario.loading import shipped_scenarios
from autoplay.scenario.rules import read_rules, shipped_rules
from autoplay.simulation.matchup import ROSTER


@dataclass(frozen=True)
class Listing:
    title: str
    columns: list[str]
    rows: list[list[str]]


def scenarios() -> Iterator[Listing]:
    tables = {name: read_table(path) for name, path in shipped_scenarios().items()}
    rows = [
        [name, table.get("rules", ""), table.get("about", "")] for name, table in tables.items()
    ]
    yield Listing("Scenarios", ["name", "rules", "about"], rows)


def strategies() -> Iterator[Listing]:
    rows = [[name, ROSTER.standard(name).about] for name in ROSTER.names()]
    yield Listing("Strategies", ["name", "about"], rows)


def rules() -> Iterator[Listing]:
    rows = [[name, read_rules(path)[0].about or ""] for name, path in shipped_rules().items()]
    yield Listing("Rules", ["name", "about"], rows + [["(broken)", fault] for fault in BROKEN])


def tournaments() -> Iterator[Listing]:
    rows = [[name, read_table(path)["about"]] for name, path in shipped_tournaments().items()]
    yield Listing("Tournaments", ["name", "about"], rows)


def studies() -> Iterator[Listing]:
    rows = [[name, read_study(path).question] for name, path in shipped_studies().items()]
    yield Listing("Studies", ["name", "question"], rows)


def settings() -> Iterator[Listing]:
    for system in SYSTEMS.values():
        defaults = system.settings().model_dump(mode="json", exclude_none=True)
        rows = [
            [
                name,
                as_toml(defaults.get(name)),
                origin_of(setting),
                system.settings.explain(name),
            ]
            for name, setting in system.settings.model_fields.items()
        ]
        yield Listing(f"Settings: {system.game}", ["setting", "default", "origin", "meaning"], rows)


def reference(topic: str, rows: Callable[[], list[list[str]]]) -> Iterator[Listing]:
    yield Listing(topic.capitalize(), ["name", "meaning"], rows())


def bestiary() -> Iterator[Listing]:
    yield from _threats()
    for system in SYSTEMS.values():
        if creatures := system.creatures():
            rows = [
                [each.name, f"{each.about} {as_keys(each.sheet)}".strip()] for each in creatures
            ]
            yield Listing(f"Bestiary: {system.game}", ["name", "meaning"], rows)


def _threats() -> Iterator[Listing]:
    for system in SYSTEMS.values():
        rows = [
            [each.name, _kind(each), "; ".join(map(_threat, each.threats.items()))]
            for each in system.creatures()
            if each.threats
        ]
        if rows:
            legend = "How many make a hard fight for a starting party, and how often it wins"
            yield Listing(f"Threats: {system.game}. {legend}", ["name", "kind", "threat"], rows)


def _kind(creature: Creature) -> str:
    size: int = creature.sheet.get("count", 1)
    return f"{creature.genre} {creature.role}" + f", counted in groups of {size}" * (size > 1)


def _threat(measured: tuple[str, Threat]) -> str:
    rules, threat = measured
    win = percent(Estimate(threat.win, threat.low, threat.high))
    return f"{rules} {'over ' * (threat.low > HARD)}{threat.number} ({win})"


def words() -> Iterator[Listing]:
    for system in SYSTEMS.values():
        vocabulary = system.vocabulary
        for decision in vocabulary.decisions:
            fallbacks = decision.fallbacks
            rows = [
                [action.name, action.aims_at, action.about + " (Fallback.)" * (action in fallbacks)]
                for action in decision.actions
            ]
            extra = f" Extra facts: {', '.join(decision.context)}." if decision.context else ""
            title = f"{system.game}, decision `{decision.name}`: {decision.about}{extra}"
            yield Listing(title, ["do", "target", "meaning"], rows)
        for name, subject in vocabulary.subjects.items():
            rows = [[fact, each.about] for fact, each in subject.facts.items()]
            rows += [[f'target = "{key}"', how] for key, how in subject.pickers.items()]
            whose = "`me`, `target` or `opponent`" if name == CHARACTER else "`target`"
            yield Listing(f"{system.game}, facts of {whose}: {name}", ["fact", "meaning"], rows)
        rows = [
            [f"{prefix}.{name}".lstrip("."), fact.about]
            for prefix, facts in vocabulary.groups.items()
            for name, fact in facts.items()
        ]
        yield Listing(f"{system.game}, other facts", ["fact", "meaning"], rows)


TOPICS: dict[str, Callable[[], Iterator[Listing]]] = {
    topic.__name__: topic
    for topic in (scenarios, strategies, rules, tournaments, studies, settings, words, bestiary)
} | {
    topic: partial(reference, topic, rows)
    for system in SYSTEMS.values()
    for topic, rows in system.references.items()
}
OVERVIEW = ("scenarios", "strategies", "rules")
