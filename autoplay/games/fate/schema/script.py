"""Sets up a conflict's triggers, orders, scenery and start in mid-fight."""

from functools import partial

from autoplay.engine.actors import PARTY
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import fold
from autoplay.engine.triggers import Feature
from autoplay.games.fate.facts.vocabulary import VOCABULARY
from autoplay.games.fate.rules.conflict import Conflict
from autoplay.games.fate.rules.orders import FateOrders
from autoplay.games.fate.rules.scene import Scene
from autoplay.games.fate.rules.script import (
    AspectFeature,
    FateScript,
    HazardFeature,
    ObstacleFeature,
)
from autoplay.games.fate.schema.from_here import set_positions
from autoplay.games.fate.schema.scene import AspectForm, FateScene
from autoplay.games.fate.schema.sheets import SheetMaker
from autoplay.games.fate.settings import FateSettings
from autoplay.games.fate.state.aspects import WRITTEN
from autoplay.games.fate.state.setup import Setup
from autoplay.games.fate.state.sheet import Sheet
from autoplay.games.scripting.from_here import start_from
from autoplay.games.scripting.names import Cast
from autoplay.games.scripting.plan import (
    ScriptContext,
    ScriptPlan,
    check_both_sides_stand,
    is_scripted,
)

CHANGEABLE = ("skills", "weapon", "armor", "actions", "ranges", "zone_attack", "stunts")


def with_added_aspects(scene: FateScene, settings: FateSettings) -> FateScene:
    """An aspect that a trigger adds is one of the scene's, which waits for it."""
    forms = [*scene.triggers, *settings.triggers]
    added = {fold(aspect.name): aspect for form in forms for aspect in form.add_aspect}
    for aspect in scene.aspects:
        if fold(aspect.name) in added:
            problem = f'"{aspect.name}" is already listed under aspects. Use add for it.'
            raise InputError(problem, "triggers", "add_aspect")
    with within("triggers", "add_aspect"):
        new = [AspectForm.read(aspect.model_dump()) for aspect in added.values()]
    return scene.model_copy(update={"aspects": [*scene.aspects, *new]}) if new else scene


def attach_script(scene: FateScene, setup: Setup, maker: SheetMaker) -> None:
    """Does nothing to a conflict that needs no script."""
    sides = enumerate(scene.sides())
    cast = Cast((side, each) for side, entries in sides for each in entries if not each.role.hazard)
    summoned = _summoned(cast, setup.sheets)
    from_rules = maker.settings.triggers
    if not is_scripted(cast, scene.triggers, from_rules, scene.scenery, scene.from_here, summoned):
        return
    skills = [skill.name for skill in setup.skills.values()]
    context = ScriptContext(
        VOCABULARY, skills, setup.zone_map, cast, _feature_names(setup), CHANGEABLE, (), summoned
    )
    plan = ScriptPlan(context, scene.triggers, from_rules, scene.scenery)
    phases: dict[int, list[Sheet]] = {}
    for index, versions in plan.phases.items():
        with within("triggers", "change", cast.names[index]):
            phases[index] = maker.phases(cast.sides[index], cast.names[index], versions)
        setup.sheets[index] = phases[index][0]
        setup.most_actions = max(setup.most_actions, *(sheet.actions for sheet in phases[index]))

    def install(game: Scene) -> None:
        script = FateScript(game, phases)
        plan.install(script, partial(_features_named, game), FateOrders)
        if scene.from_here:
            own_part = partial(set_positions, scene.from_here, game, plan, maker.stress_tracks)
            start_from(scene.from_here, plan, script, FateOrders, own_part)

    setup.install_script = install
    game = Conflict(setup, VOCABULARY)  # so that any fault shows now
    check_both_sides_stand(game, "triggers")
    for character in game.characters:
        if character.on_call and character.sheet.leader:
            raise InputError("an attached follower cannot be brought in alone", character.name)


def _summoned(cast: Cast, sheets: list[Sheet]) -> list[int]:
    summoned: list[int] = []
    for index, sheet in enumerate(sheets):
        for stunt in sheet.stunts:
            with within(sheet.name, "stunts", stunt.name, "summon"):
                stunt.summoned = cast.find(stunt.summon)
                if any(cast.sides[each] != sheet.side or each == index for each in stunt.summoned):
                    raise InputError("name only others of its own side")
            summoned += stunt.summoned
    return [index for index in summoned if cast.entries[index].arrival_round == 1]


def _feature_names(setup: Setup) -> list[str]:
    """A hazard's name is that of an aspect in its zone. The party's aspects are its own."""
    on_foes = [sheet.aspects for sheet in setup.sheets if sheet.side != PARTY]
    holders = [setup.scene_aspects, *setup.zone_aspects, *on_foes]
    aspects = [aspect.name for holder in holders for aspect in holder]
    return [*aspects, *(obstacle.name for obstacle in setup.obstacles)]


def _features_named(game: Scene, name: str) -> list[Feature]:
    holders = [game.scene_aspects, *(each.aspects for each in game.zones)]
    holders += [each.aspects for each in game.foes.members]
    aspects = [each for holder in holders for each in holder.all if each.origin == WRITTEN]
    return [
        *(HazardFeature(each) for each in game.hazards if fold(each.name) == name),
        *(ObstacleFeature(game, o.index) for o in game.setup.obstacles if fold(o.name) == name),
        *(AspectFeature(each) for each in aspects if fold(each.name) == name),
    ]
