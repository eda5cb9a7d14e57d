"""Builds a fight's setup from a validated scenario."""

from functools import partial

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, within
from autoplay.engine.zones import NO_OBSTACLE, Routes, ZoneMap
from autoplay.games.base_forms import check_cast, zone_number
from autoplay.games.game_system import PreparedScene
from autoplay.games.objectives import build_objective
from autoplay.games.vale.facts.vocabulary import VOCABULARY
from autoplay.games.vale.rules.fight import Fight
from autoplay.games.vale.schema.gear import harm_of
from autoplay.games.vale.schema.remarks import assumptions, warnings
from autoplay.games.vale.schema.scene import HazardForm, ValeScene, ValeTask
from autoplay.games.vale.schema.script import attach_script
from autoplay.games.vale.schema.sheets import SheetMaker
from autoplay.games.vale.schema.skills import SkillList
from autoplay.games.vale.settings import ValeSettings
from autoplay.games.vale.state.settings import Injury, Rules
from autoplay.games.vale.state.setup import NOBODY, Hazard, RequiredCheck, Setup, Task, Zone
from autoplay.games.vale.state.sheet import Sheet

USUAL_SKILL = "Fighting"  # it covers agility


def prepare(scene: ValeScene, settings: ValeSettings, zone_map: ZoneMap) -> PreparedScene:
    setup, notes = build_setup(scene, settings, zone_map)
    return PreparedScene(partial(Fight, setup, VOCABULARY), assumptions(scene, settings), notes)


def build_setup(
    scene: ValeScene, settings: ValeSettings, zone_map: ZoneMap
) -> tuple[Setup, list[str]]:
    """With the notes for its game master."""
    notes = check_cast(scene, zone_map)
    skills = SkillList(scene, settings)
    maker = SheetMaker(scene, settings, skills, zone_map)
    sheets: list[Sheet] = []
    for side, entries in enumerate(scene.sides()):
        for entry in entries:
            with within(SIDES[side], entry.name):
                sheets += maker.sheets(side, entry)

    def required_check(name: str, skill: str | None, difficulty: int | None) -> RequiredCheck:
        number = skills.number(skill or USUAL_SKILL)
        return RequiredCheck(name, number, difficulty or settings.check_difficulty)

    def task(index: int, form: ValeTask, zone: int) -> Task:
        return Task(index, required_check(form.name, form.skill, form.difficulty), zone)

    zones = _zones(scene, zone_map)
    for index, form in enumerate(scene.map.hazards):
        warning = required_check(form.name, form.skill, form.difficulty) if form.warning else None
        with within("map", "hazards", form.name):
            zones[_zone_of(form, zone_map)].hazards.append(_hazard(index, form, warning))
    surprised = None if scene.rounds_before else scene.surprised
    setup = Setup(
        rules=_rules(settings, skills),
        skills=skills.names,
        sheets=sheets,
        zone_map=zone_map,
        zones=zones,
        obstacles=[required_check(o.name, o.skill, o.difficulty) for o in scene.map.obstacles],
        surprised=SIDES.index(surprised) if surprised else NOBODY,
        surprise=required_check("surprise", scene.surprise_skill, None),
        objective=build_objective(scene.objective, scene, zone_map, task),
    )
    attach_script(scene, settings, setup, maker)
    return setup, notes + warnings(scene, settings, skills)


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


def _zones(scene: ValeScene, zone_map: ZoneMap) -> list[Zone]:
    zones = [Zone(index, name) for index, name in enumerate(zone_map.zones)]
    routes = zone_map.routes(0)
    for zone in zones:
        zone.neighbours.extend(
            z for z in zones if routes.between(zone.index, z.index).distance == 1
        )
    ways = [_next_steps(end, zones, routes, scene) for end in zones]
    for zone in zones:
        zone.toward = vec[i64]([way[zone.index] for way in ways])
    with within("map", "cover"):
        for name, cover in scene.map.cover.items():
            zones[zone_number(zone_map, name)].cover = cover
    return zones


def _next_steps(end: Zone, zones: list[Zone], routes: Routes, scene: ValeScene) -> list[int]:
    """Each zone's next step: by the fewest zones, then the easiest obstacles, then as listed."""
    distance = [routes.between(zone.index, end.index).distance for zone in zones]
    obstacles = scene.map.obstacles
    hardship, steps = [0] * len(zones), list(range(len(zones)))
    for zone in sorted(zones, key=lambda each: distance[each.index]):
        here, options = zone.index, []
        for there in (each.index for each in zone.neighbours):
            if distance[there] < distance[here]:
                obstacle = routes.between(here, there).obstacle
                crossing = 0 if obstacle == NO_OBSTACLE else obstacles[obstacle].difficulty
                options.append((hardship[there] + crossing, there))
        hardship[here], steps[here] = min(options, default=(0, here))
    return steps


def _zone_of(hazard: HazardForm, zone_map: ZoneMap) -> int:
    if len(zone_map.zones) == 1 and hazard.strikes == "on entering":
        raise InputError('with one zone, nobody enters it. Add strikes = "every round", or links.')
    if hazard.zone is None and len(zone_map.zones) > 1:
        raise InputError("say which zone it is in. Add zone.")
    return zone_number(zone_map, hazard.zone) if hazard.zone else 0


def _hazard(index: int, form: HazardForm, warning: RequiredCheck | None) -> Hazard:
    hazard = Hazard(index, harm_of(form), warning)
    hazard.constant = form.strikes == "every round"
    hazard.once = form.once
    hazard.hidden = form.hidden
    hazard.spares = SIDES.index(form.spares) if form.spares else NOBODY
    return hazard
