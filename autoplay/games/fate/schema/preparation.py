"""Builds a scene's setup from a validated scenario."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import within
from autoplay.engine.names import fold
from autoplay.engine.objective import NOWHERE
from autoplay.engine.zones import ZoneMap
from autoplay.games.base_forms import check_cast, zone_number
from autoplay.games.fate.facts.vocabulary import VOCABULARY
from autoplay.games.fate.rules.conflict import Conflict
from autoplay.games.fate.schema.aspects import hazard_aspect, written_aspects
from autoplay.games.fate.schema.character_limits import breaches
from autoplay.games.fate.schema.derived import with_derived_cast
from autoplay.games.fate.schema.remarks import (
    assumptions,
    barred_attacks,
    misspelt_stunts,
    stunt_summary,
    undeclared_skills,
    warnings,
)
from autoplay.games.fate.schema.scene import FateScene, TaskForm
from autoplay.games.fate.schema.script import attach_script, with_added_aspects
from autoplay.games.fate.schema.sheets import SheetMaker
from autoplay.games.fate.schema.skills import Helpful, SkillList
from autoplay.games.fate.settings import FateSettings
from autoplay.games.fate.state.settings import Rules
from autoplay.games.fate.state.setup import NOBODY, Obstacle, Setup, Task
from autoplay.games.fate.state.sheet import HARMS, Sheet, Skill, WrittenAspect
from autoplay.games.game_system import PreparedScene
from autoplay.games.objectives import build_objective


class BuiltSetup(NamedTuple):
    scene: FateScene  # with its companions and hazards as characters
    setup: Setup
    skills: SkillList
    notes: list[str]
    coverage: dict[str, str]


def prepare(scene: FateScene, settings: FateSettings, zone_map: ZoneMap) -> PreparedScene:
    scene = with_added_aspects(scene, settings)
    scene, setup, skills, notes, coverage = build_setup(scene, settings, zone_map)
    return PreparedScene(
        partial(Conflict, setup, VOCABULARY),
        assumptions(scene, settings),
        notes + warnings(scene, settings, setup) + barred_attacks(scene, skills),
        coverage,
        breaches(scene, settings),
    )


def build_setup(
    scene: FateScene,
    settings: FateSettings,
    zone_map: ZoneMap,
    rolled: Iterable[str] = (),
    helpful: Helpful | None = None,
) -> BuiltSetup:
    scene = with_derived_cast(scene, settings)
    notes = check_cast(scene, zone_map)
    skills = SkillList(scene, settings, rolled, helpful)
    maker = SheetMaker(scene, settings, skills, zone_map)
    sheets: list[Sheet] = []
    for side, entries in enumerate(scene.sides()):
        for entry in entries:
            place = ["hazards" if entry.role.hazard else SIDES[side], entry.name]
            with within(*([entry.role.stands_for] if entry.role.stands_for else place)):
                sheets += maker.sheets(side, entry)
    harm = skills.harms[0]
    sprint_skills = skills.of_setting("sprint_skills", settings.sprint_skills)

    def task(index: int, form: TaskForm, zone: int) -> Task:
        skill, field = skills.find(form.skill), fold(form.field or "")
        return Task(index, form.name, skill, form.difficulty, zone, field)

    def declaration(index: int, form: TaskForm) -> Task:
        with within("declarations", form.name, "zone"):
            return task(index, form, zone_number(zone_map, form.zone) if form.zone else NOWHERE)

    surprised = None if scene.rounds_before else scene.surprised
    setup = Setup(
        rules=Rules(settings),
        skills=skills.by_folded_name,
        sheets=sheets,
        zone_map=zone_map,
        obstacles=_obstacles(scene, skills, sprint_skills, zone_map),
        scene_aspects=written_aspects(scene.aspects, settings),
        campaign_aspects=written_aspects(scene.campaign_aspects, settings),
        hazard_skills={h.name: [skills.find(s) for s in h.disabled_by] for h in scene.hazards},
        zone_aspects=_zone_aspects(scene, settings, zone_map),
        order_skills=skills.of_setting("order_skills", getattr(settings.order_skills, HARMS[harm])),
        sprint_skills=sprint_skills,
        block_skills=skills.of_setting("block_skills", settings.block_skills),
        objective=build_objective(scene.objective, scene, zone_map, task),
        declarations=[declaration(*each) for each in enumerate(scene.declarations)],
        surprised=SIDES.index(surprised) if surprised else NOBODY,
        harm=harm,
    )
    if helpful is None:  # only a conflict has a script
        attach_script(scene, setup, maker)
    notes += [
        *maker.barred_spells,
        *misspelt_stunts(maker.stunts_by_owner),
        *undeclared_skills(scene, skills),
    ]
    return BuiltSetup(scene, setup, skills, notes, stunt_summary(maker.stunts_by_owner.values()))


def _obstacles(
    scene: FateScene, skills: SkillList, sprint_skills: list[Skill], zone_map: ZoneMap
) -> list[Obstacle]:
    zone = partial(zone_number, zone_map)
    return [
        Obstacle(
            index,
            obstacle.name,
            (zone(obstacle.between[0]), zone(obstacle.between[1])),
            obstacle.difficulty,
            [skills.find(obstacle.skill)] if obstacle.skill else sprint_skills,
        )
        for index, obstacle in enumerate(scene.map.obstacles)
    ]


def _zone_aspects(
    scene: FateScene, settings: FateSettings, zone_map: ZoneMap
) -> list[list[WrittenAspect]]:
    by_zone: list[list[WrittenAspect]] = [[] for _ in zone_map.zones]
    with within("map", "aspects"):
        for zone, aspects in scene.map.aspects.items():
            by_zone[zone_number(zone_map, zone)] += written_aspects(aspects, settings)
    for hazard in scene.hazards:  # its name is also an aspect
        zone = hazard.zone or zone_map.zones[0]
        by_zone[zone_number(zone_map, zone)].append(hazard_aspect(hazard.name, settings))
    return by_zone
