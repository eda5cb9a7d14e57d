"""Measures the figures in docs/lookahead.md. Run it with a compiled install.

python training/measure_lookahead.py seats --fights 30
python training/measure_lookahead.py small --fights 60
"""

from time import process_time

import typer
from corpus import HELD_OUT, Seat, close_fights

from autoplay.analysis.estimates import Estimate, Moments
from autoplay.analysis.optimal import optimum_of, sampled_distance
from autoplay.engine.actors import PARTY, SIDES
from autoplay.scenario.loading import shipped_scenarios
from autoplay.simulation.matchup import Matchup

SEATS = {"fate": 10, "scenes": 6}
app = typer.Typer()


@app.command()
def seats(fights: int = 30, kind: str = "") -> None:
    """Its lead over `expert` on paired dice, in close scenes that training never saw."""
    pooled = []
    for each in [kind] if kind else SEATS:
        for seat in close_fights(each, HELD_OUT, SEATS.get(each, 4)):
            started = process_time()
            leads = _leads(seat, fights)
            seconds = (process_time() - started) / fights
            lead = _points(Moments().add(leads).estimate(-1, 1))
            title, side = seat.document["title"], SIDES[seat.side]
            print(f"| {title} | {side} | `{seat.opponent}` | {lead} | {seconds:.2f} |", flush=True)
            pooled += leads
    print(f"In all {len(pooled)} fights: {_points(Moments().add(pooled).estimate(-1, 1))}")


@app.command()
def small(fights: int = 60) -> None:
    """How far below best play it and `expert` are, in the scenarios that can be solved."""
    for name in (name for name in shipped_scenarios() if name.startswith("small-")):
        game = Matchup.of(name, "plain", "game-master").new_game()
        party = [actor for actor in game.actors if actor.side == PARTY]
        search, odds, _ = optimum_of(game, party)
        places, gaps = [actor.index for actor in party], []
        for strategy in ("expert", "lookahead"):
            matchup = Matchup.of(name, strategy, "game-master")
            gap = sampled_distance(matchup, places, search, odds.win, fights).sampled
            gaps.append(_points(gap) if gap else "too large")
        print(f"| `{name}` | {odds.win:.1%} | {' | '.join(gaps)} |", flush=True)


def _leads(seat: Seat, fights: int) -> list[float]:
    pairs = zip(seat.scores("lookahead", fights), seat.scores("expert", fights), strict=True)
    return [ours - theirs for ours, theirs in pairs]


def _points(estimate: Estimate) -> str:
    return f"{100 * estimate.value:+.1f} ±{100 * estimate.margin:.1f}"


if __name__ == "__main__":
    app()
