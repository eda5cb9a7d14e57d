"""Builds a fight's setup from a validated scenario."""

from functools import partial

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.errors import InputError, within
from autoplay.engine.game import SIDES
from autoplay.engine.zones import NO_OBSTACLE, Atlas, Routes
from autoplay.systems.schema import check_cast, zone_number
from autoplay.systems.system import Staging
from autoplay.systems.vale.rules.fight import Fight
from autoplay.systems.vale.schema.gear import harm_of
from autoplay.systems.vale.schema.remarks import assumptions, warnings
from autoplay.systems.vale.schema.scene import HazardForm, ValeScene
from autoplay.systems.vale.schema.settings import ValeSettings
from autoplay.systems.vale.schema.sheets import SheetMaker
from autoplay.systems.vale.schema.skills import SkillList
from autoplay.systems.vale.state.settings import Injury, Rules
from autoplay.systems.vale.state.setup import NOBODY, Challenge, Hazard, Setup, Zone
from autoplay.systems.vale.state.sheet import Sheet
from autoplay.systems.vale.words.vocabulary import VOCABULARY

USUAL_SKILL = "Fighting"  # it covers agility


def stage(scene: ValeScene, settings: ValeSettings, atlas: Atlas) -> Staging:
    notes = check_cast(scene, atlas)
    skills = SkillList(scene, settings)
    maker = SheetMaker(scene, settings, skills, atlas)
    sheets: list[Sheet] = []
    for side, entries in enumerate(scene.sides()):
        for entry in entries:
            with within(SIDES[side], entry.name):
                sheets += maker.sheets(side, entry)

    def challenge(name: str, skill: str | None, difficulty: int | None) -> Challenge:
        number = skills.number(skill or USUAL_SKILL)
        return Challenge(name, number, difficulty or settings.check_difficulty)

    zones = _zones(scene, atlas)
    for index, form in enumerate(scene.map.hazards):
        warning = challenge(form.name, form.skill, form.difficulty) if form.warning else None
        with within("map", "hazards", form.name):
            zones[_zone_of(form, atlas)].hazards.append(_hazard(index, form, warning))
    setup = Setup(
        rules=_rules(settings, skills),
        skills=skills.names,
        sheets=sheets,
        atlas=atlas,
        zones=zones,
        obstacles=[challenge(o.name, o.skill, o.difficulty) for o in scene.map.obstacles],
        surprised=SIDES.index(scene.surprised) if scene.surprised else NOBODY,
        surprise=challenge("surprise", scene.surprise_skill, None),
    )
    return Staging(
        partial(Fight, setup, VOCABULARY),
        assumptions(scene, settings),
        notes + warnings(scene, settings, skills),
    )


def _rules(settings: ValeSettings, skills: SkillList) -> Rules:
    injuries = [
        Injury(
            row.name,
            skills.penalties(row),
            row.days,
            f"{row.name} (-{row.penalty} {', '.join(row.hinders)})",
        )
        for row in settings.injuries
    ]
    shape = [(skill, 1) for skill in settings.shape_enhances]
    shape += [(skill, -1) for skill in settings.shape_hampers]
    return Rules(settings, injuries, skills.spread(shape))


def _zones(scene: ValeScene, atlas: Atlas) -> list[Zone]:
    zones = [Zone(index, name) for index, name in enumerate(atlas.zones)]
    routes = atlas.routes(0)
    for zone in zones:
        zone.neighbours.extend(
            z for z in zones if routes.between(zone.index, z.index).distance == 1
        )
    ways = [_ways_to(end, zones, routes, scene) for end in zones]
    for zone in zones:
        zone.toward = vec[i64]([way[zone.index] for way in ways])
    with within("map", "cover"):
        for name, cover in scene.map.cover.items():
            zones[zone_number(atlas, name)].cover = cover
    return zones


def _ways_to(end: Zone, zones: list[Zone], routes: Routes, scene: ValeScene) -> list[int]:
    """Each zone's next step: by the fewest zones, then the easiest obstacles, then as listed."""
    distance = [routes.between(zone.index, end.index).distance for zone in zones]
    hardship, steps = [0] * len(zones), list(range(len(zones)))
    for zone in sorted(zones, key=lambda each: distance[each.index]):
        here, options = zone.index, []
        for there in (each.index for each in zone.neighbours):
            if distance[there] < distance[here]:
                obstacle = routes.between(here, there).obstacle
                crossing = (
                    0 if obstacle == NO_OBSTACLE else scene.map.obstacles[obstacle].difficulty
                )
                options.append((hardship[there] + crossing, there))
        hardship[here], steps[here] = min(options, default=(0, here))
    return steps


def _zone_of(hazard: HazardForm, atlas: Atlas) -> int:
    if len(atlas.zones) == 1 and hazard.strikes == "on entering":
        raise InputError('with one zone, nobody enters it. Add strikes = "every round", or links.')
    if hazard.zone is None and len(atlas.zones) > 1:
        raise InputError("say which zone it is in. Add zone.")
    return zone_number(atlas, hazard.zone) if hazard.zone else 0


def _hazard(index: int, form: HazardForm, warning: Challenge | None) -> Hazard:
    hazard = Hazard(index, harm_of(form), warning)
    hazard.constant = form.strikes == "every round"
    hazard.once = form.once
    hazard.hidden = form.hidden
    hazard.spares = SIDES.index(form.spares) if form.spares else NOBODY
    return hazard
