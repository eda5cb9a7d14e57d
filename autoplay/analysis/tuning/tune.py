"""What is the smallest change to the opposition that gives the scene that I want?"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from autoplay.analysis.budget import effort_of_a_run, runs_that_fit
from autoplay.analysis.frames import frame, stacked
from autoplay.analysis.tuning.cast_changes import reinforcements, without
from autoplay.analysis.tuning.search import AIM, MOST_OFFERS, Search
from autoplay.analysis.tuning.targets import Goal, Measures, asked_for
from autoplay.analysis.variants import Variant, search_seed, variations_of
from autoplay.engine.errors import InputError, unknown
from autoplay.engine.names import fold
from autoplay.files.forms import as_list
from autoplay.games.variations import Adjustment, merged
from autoplay.players.strategy_spec import StrategyLike
from autoplay.scenario.loading import Scenario
from autoplay.scenario.writing import write_copy
from autoplay.simulation.batch import Runner, RunOptions
from autoplay.simulation.matchup import DEFAULT_SEED, Matchup, ScenarioLike

DEFAULT_RUNS, FEWEST_RUNS = 4_000, 500
TURNS_TO_CONFIRM = 400_000  # for each offer, unless the runs are given
NAMES = {"win": "the chance to win", "rounds": "the length", "taken_out": "the risk of anyone out"}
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
    goal: Goal
    before: Measures
    offers: list[Offer]  # the smallest first; if the target was not reached, the nearest found
    locks: list[str]
    tried: int
    seed: int
    all_miss: bool  # the runs show that no edit which was tried, or lies between, is on target
    runs: pl.DataFrame  # those behind `before` and each offer, told apart by `version`

    @property
    def scenario(self) -> Scenario:
        return self.matchup.scenario

    @property
    def summary(self) -> pl.DataFrame:
        """A row for the scenario as it stands, and one for each offer."""
        versions = {"before": self.before} | {offer.label: offer.after for offer in self.offers}
        return frame({"version": version, **vars(each)} for version, each in versions.items())

    @property
    def best(self) -> Measures:
        return self.offers[0].after if self.offers else self.before

    @property
    def reached(self) -> bool:
        """Whether the estimates are on target, with the chance to win kept if it is no target."""
        return self.goal.miss(self.best) <= 1

    @property
    def confirmed(self) -> bool:
        """Whether their whole intervals are."""
        return self.goal.is_surely_met(self.best)

    @property
    def verdict(self) -> str:
        is_vague = any(each.read(self.best).margin > each.tolerance for each in self.goal.asked)
        if self.reached and not is_vague:
            return self._success()
        shortfall = self._shortfall(is_vague)
        if drifted := self._drifted:
            return f"{shortfall} The best offer does not keep {drifted} near where it was."
        return shortfall

    @property
    def _drifted(self) -> str:
        moved = self.goal.drifted(self.best) if self.offers else []
        return " or ".join(NAMES[target.measure] for target in moved)

    def _shortfall(self, is_vague: bool) -> str:
        if is_vague:
            return "Too few runs to be sure of the target: ask for more with --runs."
        if self.goal.may_be_met(self.best):
            what = "the nearest edit" if self.offers else "the scene as it stands"
            return f"These runs cannot tell if {what} is on target: ask for more with --runs."
        keeping = self.goal.required != self.goal.asked
        why = ", with the chance to win kept" * keeping
        why += f"{' and' * keeping} with these locks" * bool(self.locks)
        nearest = "This is the nearest found." if self.offers else "Nothing tried came nearer."
        if not self.all_miss:
            return f"No edit was confirmed{why}, but more --runs may find one. {nearest}"
        return f"The target is out of reach of small edits{why}. {nearest}"

    def _success(self) -> str:
        doubt = "but these runs cannot confirm it: ask for more with --runs."
        if not self.offers:
            stands = "on target as it stands"
            return (
                f"The scene is {stands}."
                if self.confirmed
                else f"The scene seems {stands}, {doubt}"
            )
        which = "Offer 1" if self.offers[1:] else "This"
        if self._drifted:
            meets = "meets" if self.confirmed else "seems to meet"
            return (
                f"{which} {meets} the target, but does not keep {self._drifted} near where "
                "it was. No edit was found that does both."
            )
        if not self.confirmed:
            return f"{which} seems to put the scene on target, {doubt}"
        if not all(self.goal.is_surely_met(offer.after) for offer in self.offers):
            return "Offer 1 puts the scene on target. The others may."
        return f"{'Any one of these' if self.offers[1:] else 'This'} puts the scene on target."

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
            "edited": self.scenario.source.changes,
            "seed": self.seed,
            "party": self.matchup.party.name,
            "foes": self.matchup.foes.name,
            "verdict": self.verdict,
            "targets": list(map(asdict, self.goal.asked)),
            "kept": list(map(asdict, self.goal.kept)),
            "reached": self.reached,
            "confirmed": self.confirmed,
            "locks": self.locks,
            "tried": self.tried,
            "before": asdict(self.before),
            "offers": [
                {"label": offer.label, "changes": offer.changes, "edits": offer.edits}
                | {"not_kept": [target.measure for target in self.goal.drifted(offer.after)]}
                | asdict(offer.after)
                for offer in self.offers
            ],
        }

    def __repr__(self) -> str:
        offers = (
            f"  {offer.label}: {target.measure} {target.read(offer.after)}"
            for offer in self.offers
            for target in self.goal.asked
        )
        return "\n".join([f"{self.scenario.title}: {self.verdict}", *offers])


def tune(
    scenario: ScenarioLike,
    *,
    win: float | None = None,
    rounds: float | None = None,
    taken_out: float | None = None,
    lock: str | Sequence[str] = (),
    absent: str | Sequence[str] = (),
    reinforce: str | Sequence[str] = (),
    party: StrategyLike | None = None,
    foes: StrategyLike | None = None,
    characters: Mapping[str, StrategyLike] | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    **options: Unpack[RunOptions],
) -> Tuning:
    """Offers up to three small, different edits to the opposition that meet the targets.

    They are any of the chance of a `win`, the mean of `rounds`, and the chance that anyone of the
    party is `taken_out`. Those not given stay near where they are, or the verdict says otherwise.
    Each `lock` names a foe, a key or a path that must not change. Those of the party who are
    `absent` are left out first. The creatures or genres in `reinforce` may join the foes. Each
    offer is confirmed on `runs` fresh runs, and the search's effort grows in proportion to them.
    """
    matchup = without(Matchup.of(scenario, party, foes, characters), as_list(absent))
    limit = matchup.scenario.round_limit
    asked = asked_for(limit, win=win, rounds=rounds, taken_out=taken_out)
    locks = as_list(lock)
    adjustments = reinforcements(matchup.scenario, as_list(reinforce))
    adjustments += _unlocked(matchup.scenario, locks)

    rows: dict[str, list[pl.DataFrame]] = {}
    with Runner("tune", seed, **options) as runner:

        def measure(version: str, edited: Matchup, count: int) -> Measures:
            variant, kept = Variant(runner, edited, keep=False), options.get("keep", True)
            rows[version] = [t.runs if kept else t.runs.clear() for t in variant.blocks_to(count)]
            return Measures.of(variant)

        turns = TURNS_TO_SEARCH * (runs or DEFAULT_RUNS)
        if runs is None:
            affordable = TURNS_TO_CONFIRM / effort_of_a_run(matchup, seed)
            runs = runs_that_fit(affordable, FEWEST_RUNS, DEFAULT_RUNS)
        before, offers, tried = measure("before", matchup, runs), list[Offer](), 0
        goal, all_miss = Goal.of(asked, before), False
        if goal.miss(before) > AIM:
            search = Search(runner, search_seed(seed), matchup, goal, runs, turns)
            for changes, edited in search.run(adjustments):
                labels = [change.label for change in changes]
                after = measure("; ".join(labels), edited, runs)
                offers.append(Offer(labels, merged(changes), after))
            hopeful = any(goal.may_be_met(offer.after) for offer in offers)
            tried, all_miss = search.tried, search.ruled_out_the_rest and not hopeful
        offers = _best_offers(offers, goal, before)
        shown = ["before", *(offer.label for offer in offers)]
        played = stacked("version", {version: pl.concat(rows[version]) for version in shown})
        result = Tuning(matchup, goal, before, offers, locks, tried, seed, all_miss, played)
        runner.finish(result.document())
    return result


def _best_offers(offers: list[Offer], goal: Goal, before: Measures) -> list[Offer]:
    """The offers that fresh runs confirm, the surest first; or else the nearest, if it gains."""
    steady = [offer for offer in offers if goal.keeps_the_odds(offer.after)]
    nearer = [offer for offer in steady if goal.miss(offer.after) < goal.miss(before)]
    on_target = [offer for offer in nearer if goal.miss(offer.after) <= 1]
    on_target = [offer for offer in on_target if not goal.drifted(offer.after)] or on_target
    least = [o for o in on_target if not any({*p.changes} < {*o.changes} for p in on_target)]
    least.sort(key=lambda offer: not goal.is_surely_met(offer.after))
    return least[:MOST_OFFERS] or sorted(nearer, key=lambda offer: goal.miss(offer.after))[:1]


def _unlocked(scenario: Scenario, locks: list[str]) -> list[Adjustment]:
    """The adjustments that no lock matches. A lock is any part of a path: "Rusk", "count"."""

    def dotted(path: str) -> str:
        return f".{'.'.join(map(fold, path.split('.')))}."

    adjustments = variations_of(scenario).adjustments
    paths = [path for adjustment in adjustments for path in adjustment.turns]
    paths += [f"{side}.{e.name}" for part in scenario.parts for side, e in part.form.cast()]
    for lock in locks:
        if not any(dotted(lock) in dotted(path) for path in paths):
            known = dict.fromkeys(step for path in paths for step in path.split("."))
            raise InputError(unknown("thing to lock", lock, known), "--lock")
    return [
        adjustment
        for adjustment in adjustments
        if not any(dotted(lock) in dotted(path) for lock in locks for path in adjustment.turns)
    ]
