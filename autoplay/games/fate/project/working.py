"""A worker's turn ("Projects" and its "Resource requirements" and "Fields"). Resting is ours."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision
from autoplay.games.fate.project.complications import fire_stunts, rating
from autoplay.games.fate.project.plan import Requirement, WorkMethod
from autoplay.games.fate.rules.actions import LetBe, OnSelf, Withdraw
from autoplay.games.fate.rules.advantages import Exploit, Prepare, ShapeScene
from autoplay.games.fate.rules.noncombat_scene import resist
from autoplay.games.fate.rules.overcoming import against, overcome
from autoplay.games.fate.rules.overcoming_skill import overcoming_skill
from autoplay.games.fate.rules.rolling import act, settle_for
from autoplay.games.fate.rules.scene_end import forget_scene
from autoplay.games.fate.rules.stunt_actions import Heal, UseStunt
from autoplay.games.fate.rules.stunt_effects import after_success, hit, stunt_replaces_boost
from autoplay.games.fate.rules.turns import Help
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.credit import count_work
from autoplay.games.fate.state.roll import OVERCOME
from autoplay.games.fate.state.sheet import NO_HARM
from autoplay.games.fate.state.stress import bit, has
from autoplay.games.fate.state.stunts import ON_PROGRESS, ON_STYLE, ON_SUCCESS

if TYPE_CHECKING:
    from autoplay.games.fate.project.project import Project

METHOD: Final = "method"
RESOURCE: Final = "resource"
COUNTS: Final = ("progress", "scenes", "sessions", "fate_points_in_all")
PROGRESS: Final = 0
SCENES: Final = 1
SESSIONS: Final = 2
POINTS_IN_ALL: Final = 3


def project_of(me: Character) -> Project:
    return cast("Project", me.game)


def attempt(me: Character, method: WorkMethod) -> None:
    """A success makes progress. Failing against a risk hits the worker and any helpers."""
    game, risk = project_of(me), method.risk
    game.log_event("attempt", me, game.problem, 0, method.name)
    skill, bonus = overcoming_skill(me, [method.skill])
    roll = act(me, OVERCOME, skill)
    roll.actor.bonus += bonus + (method.field_bonus if skill is method.skill else i64(0))
    roll.actor.risks = risk.harm
    resist(roll, game.problem, risk.skill, risk.harm != NO_HARM)
    roll.opposition.rank = rating(game, risk)
    shifts = settle_for(roll, game.plan.margin, 1 - game.plan.margin)
    if shifts >= game.plan.margin:
        _progress(game, me, max(shifts, 1) if game.plan.by_shifts else i64(1))
        if shifts >= me.rules.style and not stunt_replaces_boost(roll.actor, me):
            me.gain_boost()
        after_success(roll.actor, me, shifts)
        if game.marked < game.plan.boxes:
            fire_stunts(game, ON_PROGRESS, me, risk)
    elif shifts == 0:
        game.log_event("tie", me, None, 0)
    else:
        game.log_event("fail", me, None, -shifts)
        if risk.harm != NO_HARM:
            for each in [me, *roll.actor.helpers]:
                hit(each, -shifts, risk.harm, game.problem)
                if game.details_unread:  # nobody will use a consequence's free invoke
                    forget_scene(each.aspects)
        fire_stunts(game, ON_SUCCESS | (ON_STYLE if -shifts >= me.rules.style else 0), me, risk)


def _progress(game: Project, worker: Character, boxes: i64) -> None:
    boxes = min(boxes, game.plan.boxes - game.marked)
    game.marked += boxes
    game.progressed = True
    worker.counts[PROGRESS] += boxes
    count_work(worker.effort, boxes)
    if game.log is not None:
        game.log_event("progress", worker, None, boxes, f"{game.marked} of {game.plan.boxes}")


class Attempt(Action[Character, WorkMethod]):
    name = "attempt"
    about = "Try for progress by one of the project's methods. The best-rated is listed first."
    aims_at = METHOD

    def targets(self, me: Character) -> list[WorkMethod]:
        return project_of(me).plan.methods[me.index]

    def allows(self, me: Character, target: WorkMethod) -> bool:
        return not project_of(me).barred

    def perform(self, me: Character, target: WorkMethod) -> None:
        attempt(me, target)


class Procure(Action[Character, Requirement]):
    name = "procure"
    about = "Try to get a resource that the project lacks. It is an overcome."
    aims_at = RESOURCE

    def targets(self, me: Character) -> list[Requirement]:
        return project_of(me).plan.lacking

    def allows(self, me: Character, target: Requirement) -> bool:
        return len(target.skills) > 0 and not has(project_of(me).met, target.index)

    def perform(self, me: Character, target: Requirement) -> None:
        game = project_of(me)
        game.log_event("procure", me, None, 0, target.name)
        if overcome(against(me, target.skills, target.difficulty)):
            game.met |= bit(target.index)
            game.log_event("procured", me, None, 0, target.name)


class Rest(OnSelf):
    name = "rest"
    about = "Stay out of the work, and of its harm, for a round. Stress clears as the scene ends."

    def perform(self, me: Character, target: Character) -> None:
        project_of(me).resting[me.index] = True
        me.game.log_event("rest", me, None, 0)


class GiveUp(Withdraw):
    name = "give up"
    about = "Leave the project for good."


class LeastSkilledFirst(OnSelf):
    name = "least skilled first"
    about = "Go in rising order of skill at the work, so that help and advantages come in time."


class AsListed(LetBe):
    name = "as listed"
    about = "Go in the order of the file."


LEAST_SKILLED_FIRST: Final = LeastSkilledFirst()
WORK_ORDER: Final = Decision(
    "work order",
    "A round of a project begins, with several workers. The first by name speaks for all.",
    [LEAST_SKILLED_FIRST],
    [AsListed()],
)
WORK: Final = Decision(
    "project",
    "Your action on a project.",
    [Help(), Prepare(), ShapeScene(), Exploit(), UseStunt(), Heal(), GiveUp()],
    [Attempt(), Procure(), Rest()],
    ("project",),
)
