"""Builds the plan of a single check, and says what can be varied in one."""

from functools import partial

from autoplay.engine.actors import PARTY
from autoplay.engine.errors import within
from autoplay.engine.names import look_up
from autoplay.engine.zones import ZoneMap
from autoplay.games.game_system import PreparedScene
from autoplay.games.vale.action.check import CheckPlan, SingleCheck
from autoplay.games.vale.action.schema import CheckScene
from autoplay.games.vale.facts.vocabulary import VOCABULARY
from autoplay.games.vale.schema.gear import harm_of
from autoplay.games.vale.schema.preparation import build_setup
from autoplay.games.vale.schema.scene import HazardForm, ValeObjective, ValeScene, ValeTask
from autoplay.games.vale.settings import ValeSettings
from autoplay.games.variations import Variations, absences, around, rating_adjustments


def prepare_check(scene: CheckScene, settings: ValeSettings, zone_map: ZoneMap) -> PreparedScene:
    """Built as a fight whose tasks are the party's check and the foe's."""
    form = scene.action
    skills = [form.skill, (form.foe_skill or form.skill) if scene.foes else None]
    tasks = [ValeTask(name=form.name, skill=s, difficulty=form.difficulty) for s in skills if s]
    ours, theirs = ([c.model_copy(update={"orders": None}) for c in side] for side in scene.sides())
    as_fight = ValeScene.model_construct(
        party=ours, foes=theirs, objective=ValeObjective(tasks=tasks)
    )
    setup, notes = build_setup(as_fight, settings.model_copy(update={"triggers": []}), zone_map)
    idle = [f"{c.name}: the sheet's orders key" for c in [*scene.party, *scene.foes] if c.orders]
    idle += [f'The trigger "{trigger.name}"' for trigger in settings.triggers]
    notes += [f"{each} plays no part in this scene." for each in idle]
    setup.tempts_fate = form.fate_check
    checks = [task.check for task in setup.objective.tasks]
    party = {sheet.name: index for index, sheet in enumerate(setup.sheets) if sheet.side == PARTY}
    with within("action", "who"):
        rollers = [look_up("character", form.who, party)] if form.who else list(party.values())
    hazard = form.damage and HazardForm(name=form.name, **form.damage.model_dump())
    plan = CheckPlan(
        name=form.name,
        check=checks[0] if checks else None,
        opposing=checks[1] if scene.foes else None,
        rollers=rollers,
        fate_check=form.fate_check,
        harm=harm_of(hazard) if hazard else None,
    )
    applies = {
        "whoever is best placed makes the check, once": not form.who,
        f"its difficulty is {settings.check_difficulty}": form.skill
        and not (form.difficulty or scene.foes),
        "a tie is no success, and the foe adds no magic": scene.foes,
    }
    assumed = [said for said, holds in applies.items() if holds]
    return PreparedScene(partial(SingleCheck, setup, VOCABULARY, plan), assumed, notes)


def check_variations(scene: CheckScene, settings: ValeSettings) -> Variations:
    form = scene.action
    now = form.difficulty or settings.check_difficulty
    adjustments = rating_adjustments(
        "action.difficulty", "the difficulty", now, around(now, 6, 2, 40)
    )
    spared = absences([entry for entry in scene.party if not entry.horde])
    return Variations(
        absences={} if form.who else spared,
        adjustments=adjustments if form.skill and not scene.foes else [],
    )
