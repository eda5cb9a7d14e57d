"""What one matchup's tables come to."""

from dataclasses import dataclass

import polars as pl

from autoplay.analysis.estimates import Estimate, mean, proportion, ratio, share_of
from autoplay.engine.game import ENDINGS, OUTCOMES
from autoplay.simulation.matchup import Matchup
from autoplay.simulation.tables import Tables
from autoplay.systems.system import Words

AT_RISK = 0.05  # a lower chance of being taken out is never flagged
MOST_SPENT = 99


@dataclass(frozen=True)
class Cost:
    """What the scene costs one of the party."""

    character: str
    budget: float
    spent: Estimate
    badly_hurt: Estimate
    taken_out: Estimate
    share_dealt: Estimate


@dataclass(frozen=True)
class Use:
    """How often a stunt, or the like, came into play."""

    character: str
    name: str
    times: int
    share_of_runs: Estimate


@dataclass(frozen=True)
class Summary:
    party: str
    foes: str
    runs: int
    turns: int
    win: Estimate
    loss: Estimate
    draw: Estimate
    unresolved: Estimate
    rounds: Estimate
    usual_rounds: tuple[int, int]  # at least 8 runs in 10 fall within these
    endings: dict[str, Estimate]
    anyone_badly_hurt: Estimate  # or taken out; among the party
    costs: list[Cost]
    abilities: list[Use]
    at_risk: str | None
    typical_run: int
    worst_run: int


def outcome_shares(runs: pl.DataFrame) -> dict[str, Estimate]:
    return {outcome: share_of(runs["outcome"] == outcome) for outcome in OUTCOMES}


def summarise(matchup: Matchup, tables: Tables) -> Summary:
    words = matchup.scenario.system.words
    needed = ["run", "character", words.spent.name, words.budget, words.dealt.name]
    party = (
        tables.characters.lazy()
        .filter(side="party")
        .select(
            *needed, out=pl.col("status") == "taken out", hurt=pl.col(words.badly_hurt.name) > 0
        )
        .collect()
    )
    toll = party.group_by("run").agg(
        pl.col("out", "hurt").sum(),
        dealt=pl.col(words.dealt.name).sum(),
        spent=pl.col(words.spent.name).sum(),
    )
    runs = tables.runs.join(toll, on="run").sort("run")
    costs = [_cost(rows, runs["dealt"], words) for rows in party.partition_by("character")]
    lengths = runs["rounds"].sort()
    shares = outcome_shares(runs)
    return Summary(
        party=matchup.party.name,
        foes=matchup.foes.name,
        runs=len(runs),
        turns=int(runs["turns"].sum()),
        win=shares["win"],
        loss=shares["loss"],
        draw=shares["draw"],
        unresolved=shares["unresolved"],
        rounds=mean(lengths, 1, matchup.scenario.rules.settings.round_limit),
        usual_rounds=(lengths[len(runs) // 10], lengths[-1 - len(runs) // 10]),
        endings={ending: share_of(runs["ending"] == ending) for ending in ENDINGS},
        anyone_badly_hurt=share_of(runs["hurt"] + runs["out"] > 0),
        costs=costs,
        abilities=[
            Use(row["character"], row["ability"], row["fired"], proportion(row["runs"], len(runs)))
            for row in tables.abilities.iter_rows(named=True)
        ],
        at_risk=_at_risk(costs),
        typical_run=_typical(runs),
        worst_run=_worst(runs),
    )


def _cost(rows: pl.DataFrame, party_dealt: pl.Series, words: Words) -> Cost:
    budgets = rows[words.budget].to_numpy()
    return Cost(
        character=rows["character"][0],
        budget=float(budgets.mean()),
        spent=mean(rows[words.spent.name], 0, max(MOST_SPENT, int(budgets.max()))),
        badly_hurt=share_of(rows["hurt"]),
        taken_out=share_of(rows["out"]),
        share_dealt=ratio(rows[words.dealt.name], party_dealt),
    )


def _at_risk(costs: list[Cost]) -> str | None:
    """Whoever is taken out clearly more often than each of the others."""
    *others, worst = sorted(costs, key=lambda cost: cost.taken_out.value)
    clear = others and worst.taken_out.low > max(AT_RISK, others[-1].taken_out.high)
    return worst.character if clear else None


def _typical(runs: pl.DataFrame) -> int:
    """Among the runs with the commonest ending, the nearest to their medians."""
    usual = runs.filter(ending=runs["ending"].mode().sort()[0])
    gaps = [
        (pl.col(name) - pl.col(name).median()).abs() for name in ("rounds", "out", "hurt", "spent")
    ]
    return int(usual.sort(pl.sum_horizontal(gaps), "run")["run"][0])


def _worst(runs: pl.DataFrame) -> int:
    """A loss if there is one; then the most taken out, the most badly hurt, and the quickest."""
    order = [pl.col("outcome") == "loss", "out", "hurt", "rounds", "run"]
    return int(runs.sort(order, descending=[True, True, True, False, False])["run"][0])
