"""What is the smallest change to the opposition that gives the scene that I want?"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Unpack

from autoplay.analysis.budget import PILOT_RUNS, affordable, effort
from autoplay.analysis.tuning.search import AIM, MOST_OFFERS, Search
from autoplay.analysis.tuning.targets import Measures, Target, Totals
from autoplay.analysis.variants import levers_of, search_seed
from autoplay.engine.errors import InputError, unknown
from autoplay.engine.names import fold
from autoplay.players.roster import StrategyLike
from autoplay.scenario.loading import Scenario
from autoplay.scenario.writing import write_copy
from autoplay.simulation.batch import Runner, RunOptions
from autoplay.simulation.matchup import DEFAULT_SEED, Matchup, ScenarioLike
from autoplay.systems.levers import Dial, merged

DEFAULT_RUNS, FEWEST_RUNS = 4_000, 500
TURNS_TO_CONFIRM = 400_000  # for each offer, unless the runs are given
TURNS_TO_SEARCH = 700  # for each of the runs asked for


@dataclass(frozen=True)
class Offer:
    changes: list[str]  # in the table's terms
    edits: dict[str, Any]  # the same, as `--set` takes them
    after: Measures  # on dice that the search never saw

    @property
    def label(self) -> str:
        return "; ".join(self.changes)


@dataclass(frozen=True, repr=False)
class Tuning:
    """The result of `tune`."""

    matchup: Matchup
    target: Target
    before: Measures
    offers: list[Offer]  # the smallest first; if the target was not reached, the nearest found
    locks: list[str]
    tried: int
    seed: int
    all_miss: bool  # the runs show that no edit which was tried, or lies between, is on target

    @property
    def scenario(self) -> Scenario:
        return self.matchup.scenario

    @property
    def best(self) -> Measures:
        return self.offers[0].after if self.offers else self.before

    @property
    def reached(self) -> bool:
        return self.target.miss(self.target.read(self.best).value) <= 1

    @property
    def verdict(self) -> str:
        if self.target.read(self.best).margin > self.target.tolerance:
            return "Too few runs to be sure of the target: ask for more with --runs."
        if self.reached and not self.offers:
            return "The scene is on target as it stands."
        if self.reached:
            return f"{'Any one of these' if self.offers[1:] else 'This'} puts the scene on target."
        if self.target.may_be_met(self.target.read(self.best)):
            what = "the nearest edit" if self.offers else "the scene as it stands"
            return f"These runs cannot tell if {what} is on target: ask for more with --runs."
        why = " with these locks" if self.locks else ""
        nearest = "This is the nearest found." if self.offers else "Nothing tried came nearer."
        if not self.all_miss:
            return f"No edit was confirmed, but more --runs may find one. {nearest}"
        return f"The target is out of reach of small edits{why}. {nearest}"

    def tuned(self) -> Scenario:
        """The scenario with the first offer taken."""
        return self.scenario.edited(self.offers[0].edits if self.offers else {})

    def write(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Saves `tuned()` as a copy of the scenario's file, with its comments."""
        note = f"Tuned by autoplay: {self.offers[0].label}." if self.offers else ""
        write_copy(self.tuned(), Path(path), note, overwrite=overwrite)

    def document(self) -> dict[str, Any]:
        return {
            "command": "tune",
            "title": self.scenario.title,
            "rules": self.scenario.rules.title,
            "seed": self.seed,
            "party": self.matchup.party.name,
            "foes": self.matchup.foes.name,
            "verdict": self.verdict,
            "target": asdict(self.target) | {"tolerance": self.target.tolerance},
            "reached": self.reached,
            "locks": self.locks,
            "tried": self.tried,
            "before": asdict(self.before),
            "offers": [
                {"label": offer.label, "changes": offer.changes, "edits": offer.edits}
                | asdict(offer.after)
                for offer in self.offers
            ],
        }

    def __repr__(self) -> str:
        offers = (f"  {offer.label}: {self.target.read(offer.after)}" for offer in self.offers)
        return "\n".join([f"{self.scenario.title}: {self.verdict}", *offers])


def tune(
    scenario: ScenarioLike,
    *,
    win: float | None = None,
    rounds: float | None = None,
    taken_out: float | None = None,
    lock: str | Sequence[str] = (),
    party: StrategyLike | None = None,
    foes: StrategyLike | None = None,
    characters: Mapping[str, StrategyLike] | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    **options: Unpack[RunOptions],
) -> Tuning:
    """Offers up to three small, different edits to the opposition that meet one target.

    The target is the chance of a `win`, the mean of `rounds`, or the chance that anyone of the
    party is `taken_out`. Each `lock` names a foe, a key or a path that must not change. Each offer
    is confirmed on `runs` fresh runs, and the search's effort grows in proportion to them.
    """
    matchup = Matchup.of(scenario, party, foes, characters)
    limit = matchup.scenario.round_limit
    target = Target.one_of(limit, win=win, rounds=rounds, taken_out=taken_out)
    locks = [lock] if isinstance(lock, str) else list(lock)
    dials = _unlocked(matchup.scenario, locks)

    with Runner("tune", seed, **options) as runner:

        def played(variant: Matchup, count: int) -> Totals:
            totals = Totals(limit)
            for [tables] in runner.blocks([variant], range(count), store=False):
                totals.add(tables)
            return totals

        turns = TURNS_TO_SEARCH * (runs or DEFAULT_RUNS)
        if runs is None:
            a_run = effort(matchup, played(matchup, PILOT_RUNS).turns / PILOT_RUNS)
            runs = affordable(TURNS_TO_CONFIRM, a_run, FEWEST_RUNS, DEFAULT_RUNS)
        before, offers, tried = played(matchup, runs).measures(), [], 0
        all_miss = False
        if target.miss(target.read(before).value) > AIM:
            search = Search(runner, search_seed(seed), matchup, target, runs, turns)
            offers = [
                Offer([c.label for c in changes], merged(changes), played(variant, runs).measures())
                for changes, variant in search.run(dials)
            ]
            hopeful = any(target.may_be_met(target.read(offer.after)) for offer in offers)
            tried, all_miss = search.tried, search.ruled_out_the_rest and not hopeful
        offers = _worthy(offers, target, before)
        result = Tuning(matchup, target, before, offers, locks, tried, seed, all_miss)
        runner.finish(result.document())
    return result


def _worthy(offers: list[Offer], target: Target, before: Measures) -> list[Offer]:
    """Those that fresh dice bore out, the surest first; or else the nearest, if it is any gain."""

    def miss(measures: Measures) -> float:
        return target.miss(target.read(measures).value)

    def in_doubt(offer: Offer) -> bool:
        return not target.is_surely_met(target.read(offer.after))

    nearer = [offer for offer in offers if miss(offer.after) < miss(before)]
    on_target = [offer for offer in nearer if miss(offer.after) <= 1]
    least = [o for o in on_target if not any({*p.changes} < {*o.changes} for p in on_target)]
    nearest = sorted(nearer, key=lambda offer: miss(offer.after))[:1]
    return sorted(least, key=in_doubt)[:MOST_OFFERS] or nearest


def _unlocked(scenario: Scenario, locks: list[str]) -> list[Dial]:
    """A lock holds every path of which it is a part: "Rusk", "count", "Rusk.skills.Fight"."""

    def dotted(path: str) -> str:
        return f".{'.'.join(map(fold, path.split('.')))}."

    dials = levers_of(scenario).dials
    paths = [path for dial in dials for path in dial.turns]
    paths += [f"{side}.{e.name}" for part in scenario.parts for side, e in part.form.cast()]
    for lock in locks:
        if not any(dotted(lock) in dotted(path) for path in paths):
            known = dict.fromkeys(step for path in paths for step in path.split("."))
            raise InputError(unknown("thing to lock", lock, known), "--lock")
    return [
        dial
        for dial in dials
        if not any(dotted(lock) in dotted(path) for lock in locks for path in dial.turns)
    ]
