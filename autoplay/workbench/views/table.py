"""The view for the table: boxes and counters that write `[from_here]`."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from autoplay.engine.actors import SIDES, Actor
from autoplay.engine.names import fold
from autoplay.files.forms import as_list
from autoplay.games.documents import get
from autoplay.workbench.editing.outline import Outline, Route
from autoplay.workbench.views.build import forms_for
from autoplay.workbench.views.fields import Field, Forms
from autoplay.workbench.views.wording import label

KEY = "from_here"
STATUSES = ("acted", "out", "gave_up")
FIRST = ("exchange", "round", "up", "gm_points")


@dataclass(frozen=True)
class Boxes:
    label: str
    route: Route
    boxes: list[tuple[int, bool]]  # each one's value, and whether it is ticked
    marked: Any


@dataclass(frozen=True)
class Tracker:
    name: str
    side: str
    tracks: list[Boxes]
    fields: Field
    statuses: dict[str, bool]


def table_view(outline: Outline, shown: Collection[Route]) -> dict[str, Any]:
    if KEY not in outline.shape.keys or outline.game is None:
        return {"trackers": [], "is_a_fight": KEY in outline.shape.keys}
    forms, now = forms_for(outline, shown), outline.table.get(KEY, {})
    shape, blame = outline.shape.child(KEY), forms.blame([KEY])
    return {
        "trackers": [_tracker(outline, forms, actor) for actor in outline.game.actors],
        "clock": forms.table((KEY,), shape, now, blame, FIRST, ["characters", *STATUSES]),
    }


def _tracker(outline: Outline, forms: Forms, actor: Actor) -> Tracker:
    now, shape = outline.table.get(KEY), outline.shape.child(KEY)
    position, route = outline.system.position(actor), (KEY, "characters", actor.name)
    written = get(get(now, "characters"), actor.name)
    written = written if isinstance(written, dict) else {}
    tracks: list[Boxes] = []
    for keys, values in position.boxes.items():
        ticks = get(position.marked | written, keys[0])
        for key in keys[1:]:
            is_first_track = not tracks and isinstance(ticks, list)
            ticks = ticks if is_first_track else get(ticks, key)
        name, marked = label(" ".join(reversed(keys))), position.marked.get(keys[0])
        if values:
            tracks.append(Boxes(name, (*route, *keys), _ticked(values, ticks), marked))
    fields = forms.table(
        route,
        shape.child("characters").child(actor.name),
        written,
        forms.blame([KEY], ["characters"], [actor.name]),
        first=[*position.counters, *["zone"] * (len(outline.zones) > 1)],
        skip=[keys[0] for keys in position.boxes],
    )
    usual = position.counters | {"zone": next(iter(outline.zones[actor.zone :]), "")}
    for each in fields.children:
        each.usual = str(usual.get(str(each.route[-1]), each.usual))
    statuses = {
        key: fold(actor.name) in [fold(str(name)) for name in as_list(get(now, key) or [])]
        for key in STATUSES
        if key in shape.keys
    }
    return Tracker(actor.name, SIDES[actor.side], tracks, fields, statuses)


def _ticked(values: list[int], ticks: Any) -> list[tuple[int, bool]]:
    """Of equal boxes, the first are the ticked ones."""
    ticks = as_list(ticks or [])
    return [(value, values[:n].count(value) < ticks.count(value)) for n, value in enumerate(values)]
