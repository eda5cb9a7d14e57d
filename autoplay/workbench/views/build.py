"""The Build view: the cast, the map and the scene's own fields."""

from collections.abc import Collection
from dataclasses import dataclass
from math import cos, pi, sin
from typing import Any

from autoplay.engine.actors import SIDES
from autoplay.engine.names import fold
from autoplay.files.forms import as_list
from autoplay.games.bestiary import HERO, Creature
from autoplay.games.documents import get
from autoplay.scenario.rules import presets
from autoplay.simulation.matchup import ROSTER
from autoplay.workbench.editing.outline import Member, Outline, Route
from autoplay.workbench.views.fields import Field, Forms

SHEET_FIRST = (
    "name", "health", "difficulty", "fate_points", "armor", "weapon",
    "skills", "aspects", "stunts", "orders",
)  # fmt: skip
SMALL_SHEET = 12  # as an outside game's may be: all of it is shown but the keys that every game has
NAME_KEYS = ("go_for", "guard", "who", "take_out", "bring_in", "flee", "concede", "for_each")
SUGGESTIONS = (
    dict.fromkeys(NAME_KEYS, "names")
    | dict.fromkeys(("skills", "skill", "against", "instead_of", "defended_by"), "skills")
    | {"between": "zones", "stunts": "stunts", "strategy": "strategies"}
)
MAP_WIDTH, MAP_HEIGHT = 440, 200


@dataclass(frozen=True)
class Card:
    member: Member
    summary: str
    count: Field
    zone: Field | None
    sheet: Field | None  # while it is open


@dataclass(frozen=True)
class Zone:
    name: str
    x: float
    y: float
    neighbours: list[str]
    members: list[Member]


def forms_for(outline: Outline, shown: Collection[Route]) -> Forms:
    choices = dict.fromkeys(("zone", "hold", "reach"), outline.zones) | {"rules": list(presets())}
    choices["up"] = [actor.name for actor in outline.game.actors] if outline.game else []
    return Forms(outline.fault, shown, choices, SUGGESTIONS)


def words_to_offer(outline: Outline) -> dict[str, list[str]]:
    return {
        "names": [member.name for member in outline.members],
        "zones": outline.zones,
        "skills": outline.game.skill_names() if outline.game else [],
        "stunts": [row[0] for row in outline.rules.system.references.get("stunts", list)()],
        "strategies": list(ROSTER.names()),
    }


def build_view(outline: Outline, opened: Route, shown: Collection[Route]) -> dict[str, Any]:
    forms, shape = forms_for(outline, shown), outline.shape
    apart = [*SIDES, "map", "from_here"]
    first = ["title", "rules", outline.system.marker, "aspects"]
    scene = forms.table((), shape, outline.table, forms.blame() or None, first, apart)
    terrain = outline.table.get("map")
    return {
        "scene": scene,
        "sides": {
            side: [_card(outline, forms, each, n, opened) for n, each in enumerate(members, 1)]
            for side, members in outline.cast.items()
        },
        "creatures": {side: _bestiary(outline, side) for side in SIDES},
        "zones": _zones(outline),
        "terrain": forms.table(
            ("map",),
            shape.child("map"),
            terrain if isinstance(terrain, dict) else {},
            forms.blame(["map"]),
            first=(),
            skip=("links", "zones"),
        ),
    }


def _bestiary(outline: Outline, side: str) -> list[Creature]:
    """Ready heroes for the party, and the rest for the foes."""
    return [c for c in outline.rules.system.creatures() if (c.role == HERO) == (side == "party")]


def _card(outline: Outline, forms: Forms, member: Member, number: int, opened: Route) -> Card:
    side = str(member.route[0])
    shape, sheet = outline.shape.child(side).child(0), member.sheet
    steps = [side], [member.name, f"entry {number}"]
    blame = forms.blame(*steps)
    in_heading = ["count", "zone"] if outline.zones else ["count"]
    count, *zone = (
        forms.field(
            (*member.route, key), name, shape.child(key), sheet.get(key), forms.blame(*steps, [key])
        )
        for key, name in zip(in_heading, ["How many", "Starts in"], strict=False)
    )
    for each in zone:
        each.usual = outline.zones[0]
    whole = None
    if member.route == opened or (blame is not None and not (blame and blame[0] in in_heading)):
        own = list(shape.keys)[list(shape.keys).index("notes") + 1 :]
        first = ["name", *own] if len(shape.keys) <= SMALL_SHEET else SHEET_FIRST
        skip = [*in_heading, *["name"] * member.included]
        whole = forms.table(member.route, shape, sheet, blame, first, skip)
        usual = _counters(outline, member)
        for each in whole.children:
            each.usual = str(usual.get(str(each.route[-1]), each.usual))
    return Card(member, _summary(sheet), count, next(iter(zone), None), whole)


def _counters(outline: Outline, member: Member) -> dict[str, int]:
    """Such as the fate points that the rules give to a sheet that has none written."""
    actors = outline.game.actors if outline.game else []
    own = (each for each in actors if each.name in (member.name, f"{member.name} 1"))
    return next((outline.system.position(each).counters for each in own), {})


def _summary(sheet: dict[str, Any]) -> str:
    if sheet.get("stand_in"):
        return "Ours, to spar with. It leaves once this side has anybody else."
    skills = sheet.get("skills")
    numbers = {key.title(): sheet[key] for key in ("health", "difficulty") if key in sheet}
    numbers |= skills if isinstance(skills, dict) else {}
    return " · ".join(f"{name} {rank}" for name, rank in list(numbers.items())[:6])


def _zones(outline: Outline) -> list[Zone]:
    """On an ellipse, so that no zone moves when a link does."""
    zones, links = [], [set(map(fold, link)) for link in outline.links]
    for number, name in enumerate(outline.zones):
        angle = pi + 2 * pi * number / len(outline.zones)
        here = [
            member
            for member in outline.members
            if fold(str(as_list(get(member.sheet, "zone") or outline.zones)[0])) == fold(name)
        ]
        zones.append(
            Zone(
                name,
                x=MAP_WIDTH * (0.5 + 0.34 * cos(angle)),
                y=MAP_HEIGHT * (0.5 + 0.38 * sin(angle)),
                neighbours=[each for each in outline.zones if {fold(each), fold(name)} in links],
                members=here,
            )
        )
    return zones
