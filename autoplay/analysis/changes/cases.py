"""A study's cases: one measure of one scene for each table of players, held against a claim."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
import polars as pl
from pydantic import Field

from autoplay.analysis.estimates import Estimate
from autoplay.analysis.frames import stacked
from autoplay.analysis.measures import Measure, Values, headline_measures, measured, side_totals
from autoplay.analysis.variants import Variant, play_together
from autoplay.engine.actors import SIDES
from autoplay.engine.errors import within
from autoplay.engine.names import look_up
from autoplay.files.forms import Form, Name, Text
from autoplay.games.expectations import Range
from autoplay.games.game_system import Terminology
from autoplay.scenario.loading import Scenario
from autoplay.simulation.batch import Runner
from autoplay.simulation.matchup import Matchup
from autoplay.simulation.tables import Tables

Verdict = Literal["holds", "misses", "unclear"]
Bound = Annotated[float, Field(strict=True, allow_inf_nan=False)]


class Claim(Range):
    """A chance is a fraction: 0.9 for 90%."""

    at_least: Bound | None = None
    at_most: Bound | None = None

    def ends(self) -> tuple[float | None, float | None]:
        return self.at_least, self.at_most

    def verdict(self, found: Estimate) -> Verdict:
        """It holds if the whole interval is inside it, and misses if all is outside."""
        least = -np.inf if self.at_least is None else self.at_least
        most = np.inf if self.at_most is None else self.at_most
        if least <= found.low and found.high <= most:
            return "holds"
        return "misses" if found.high < least or found.low > most else "unclear"


class CaseForm(Form):
    about: Text
    scenario: Text
    set: dict[str, Any] = {}
    against: Any = None
    """Rules, or a table of edits: the case measures the change that they make."""
    measure: Name = "win"
    claim: Claim | None = None


@dataclass(frozen=True)
class Case:
    form: CaseForm
    measure: Measure
    estimates: dict[str, Estimate]  # by the party's strategy
    runs_each: int
    runs: pl.DataFrame

    @property
    def is_a_change(self) -> bool:
        return self.form.against is not None

    def verdict(self, party: str) -> Verdict | None:
        return self.form.claim.verdict(self.estimates[party]) if self.form.claim else None

    def rows(self) -> list[dict[str, Any]]:
        what = {"measure": self.measure.name, "is_a_change": self.is_a_change}
        return [
            {"party": party, **what, **asdict(found), "verdict": self.verdict(party)}
            for party, found in self.estimates.items()
        ]

    def document(self) -> dict[str, Any]:
        claim = self.form.claim and self.form.claim.model_dump()
        return {
            "about": self.form.about,
            "claim": claim,
            "runs": self.runs_each,
            "results": self.rows(),
        }


def play_case(
    form: CaseForm,
    versions: Sequence[Scenario],
    parties: Sequence[str],
    runner: Runner,
    runs: int,
    *,
    keep: bool,
) -> Case:
    """`versions` holds the scene, and then the changed scene if there is one."""
    estimates, played = {}, {}
    for party in parties:
        first, *changed = (Matchup.of(each, party) for each in versions)
        before = Variant(runner, first, partial(_read, form.measure), keep=False)
        variants = [before, *map(before.pair, changed)]
        labels = [{"version": name} for name in ("before", "after")[: len(variants)]]
        blocks = play_together(variants, runs, labels)
        rows = [each.runs if keep else each.runs.clear() for block in blocks for each in block]
        [measure] = before.values
        estimates[party] = (
            variants[1].paired[measure].difference().interval()
            if changed
            else before.estimate(measure)
        )
        played[party] = pl.concat(rows)
    return Case(form, measure, estimates, runs, stacked("table", played))


def _read(name: str, words: Terminology, tables: Tables) -> dict[Measure, Values]:
    """One of the whole scene's measures, or whether a side's tally is above 0."""
    side, _, tally = name.partition(".")
    with within("measure"):
        if side in SIDES and tally:
            counted = {k: k for k, kind in tables.characters.schema.items() if kind.is_integer()}
            total = side_totals(tables, look_up("tally", tally, counted), side)
            return {Measure(name, heading=f"any {side} {tally}"): (total > 0).astype(np.int32)}
        found = headline_measures(words, tables)
        if name not in ("win", "taken_out"):  # the rest are slower to read
            found = measured(words, tables) | found
        measure = look_up("measure", name, {each.name: each for each in found})
    return {measure: found[measure]}
