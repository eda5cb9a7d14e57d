"""Measures the roster on close fights that played no part in training.

    python training/measure_roster.py fate --scenes 28

Run it with a compiled install. `--part` names some of strength,sheets,order,training.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from statistics import fmean

import typer
from corpus import HELD_OUT, Seat, Table, close_fights

import autoplay
from autoplay.engine.actors import SIDES
from autoplay.simulation.matchup import ROSTER

CHECKED = ("balanced", "expert", "game-master")
SCRIPTS = [name for name in ROSTER.names() if name not in ("lookahead", "random", "guardian")]
SUSPECT = 0.03  # a difference this large is played again, on fresh dice
SECOND_LOOK = 8  # times as many runs


def main(kind: str, scenes: int = 28, runs: int = 300, part: str = "", skip: int = 0) -> None:
    """`skip` moves on to scenes that no earlier measurement has shown."""
    seats = close_fights(kind, HELD_OUT + skip, scenes)
    for measure in (strength, sheets, order, training):
        if not part or measure.__name__ in part.split(","):
            measure(seats, runs)


def strength(seats: list[Seat], runs: int) -> None:
    expert = [seat.score("expert", runs) for seat in seats]
    for name in SCRIPTS:
        leads = [seat.score(name, runs) - base for seat, base in zip(seats, expert, strict=True)]
        best = {
            seat.document["title"]: _gain(seat, "expert", seat, name, runs * SECOND_LOOK, seed=2)
            for seat, lead in zip(seats, leads, strict=True)
            if lead > SUSPECT
        }
        beats = {title: f"{lead:+.1%}" for title, lead in best.items() if lead > SUSPECT}
        mean = fmean(expert) + fmean(leads)
        print(f"{name:18} scores {mean:.1%}. It beats expert in: {beats or 'none'}", flush=True)


def sheets(seats: list[Seat], runs: int) -> None:
    """A better sheet should never do worse."""
    changes = [
        (_confirmed(seat, better, name, runs, sign=-1), name, seat.document["title"], label)
        for number, seat in enumerate(seats)
        for name in [CHECKED[number % len(CHECKED)]]
        for label, better in _improved(seat)
    ]
    print(f"Of {len(changes)} improvements to a sheet, the worst:", *_shown(sorted(changes)[:3]))


def order(seats: list[Seat], runs: int) -> None:
    """The order of the file should not matter. In elective order the first-listed opens."""
    changes = []
    for number, seat in enumerate(seats):
        name, document = CHECKED[number % len(CHECKED)], seat.document
        if document["rules"] != "fate-condensed":
            flipped = document | {side: document[side][::-1] for side in SIDES if side in document}
            change = _confirmed(seat, replace(seat, document=flipped), name, runs, sign=0)
            changes.append((change, name, document["title"], "reversed"))
    changes.sort(key=lambda change: -abs(change[0]))
    print(f"Of {len(changes)} reversed files, the largest changes:", *_shown(changes[:3]))


def training(seats: list[Seat], runs: int) -> None:
    """With the default budget."""
    gaps, gains = [], []
    for seat in seats:
        novice, expert = (
            autoplay.train(seat.scenario, side=SIDES[seat.side], start=start, against=seat.opponent)
            for start in ("just-attack", "expert")
        )
        gaps.append(novice.after.value - expert.before.value)
        gains.append(expert.change.value)
        print(f"{seat.document['title']}: {gaps[-1]:+.1%}, {gains[-1]:+.1%}", flush=True)
        for line in expert.lines:
            print(f"    {line.worth.value:+.1%} {line.decision} {line.text}")
    print(f"Trained from just-attack, it ends {fmean(gaps):+.1%} from expert on average.")
    print(f"Trained from expert, it gains {fmean(gains):.1%} on average, {max(gains):.1%} at most.")


def _improved(seat: Seat) -> Iterator[tuple[str, Seat]]:
    """One more of each thing on the side's first sheet."""
    side = SIDES[seat.side]
    if side not in seat.document:  # a project or a spell has no sheet
        return
    sheet = seat.document[side][0]
    edits: dict[str, Table] = {
        f"{skill} +1": {"skills": sheet["skills"] | {skill: rank + 1}}
        for skill, rank in list(sheet.get("skills", {}).items())[:3]
    }
    if "health" in sheet:
        edits["HEALTH +1"] = {"health": sheet["health"] + 1}
    if "aspects" in sheet:
        me = (
            seat.matchup("plain")
            .new_game()
            .actors[0 if side == "party" else len(seat.document["party"])]
        )
        edits["a fate point"] = {"fate_points": me.points() + 1}
        stunt = {"name": "Edge", "bonus": 2, "action": "attack", "cost": 1}
        edits["a stunt"] = {"stunts": [*sheet.get("stunts", []), stunt]}
        boxes = list(me.body.boxes.values)
        edits["a box"] = {"stress": {me.body.boxes.name: [*boxes, max(boxes, default=1)]}}
    for label, edit in edits.items():
        document = deepcopy(seat.document)
        document[side][0] |= edit
        yield label, replace(seat, document=document)


def _confirmed(before: Seat, after: Seat, name: str, runs: int, sign: int) -> float:
    """The change in score. One that is large, in the direction of `sign` if any, is replayed."""
    change = _gain(before, name, after, name, runs)
    if (sign * change or abs(change) * (sign == 0)) > SUSPECT:
        return _gain(before, name, after, name, runs * SECOND_LOOK, seed=2)
    return change


def _gain(seat: Seat, name: str, other: Seat, other_name: str, runs: int, seed: int = 1) -> float:
    return other.score(other_name, runs, seed) - seat.score(name, runs, seed)


def _shown(changes: list[tuple[float, str, str, str]]) -> list[str]:
    return [f"\n  {change:+.1%} {name}, {title}, {label}" for change, name, title, label in changes]


if __name__ == "__main__":
    typer.run(main)
