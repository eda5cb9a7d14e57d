"""What can be varied in a simple action, a challenge and a contest."""

from collections.abc import Iterator
from typing import Any

from autoplay.engine.names import fold
from autoplay.systems.fate.contest.schema import (
    ActionForm,
    ActionScene,
    ChallengeScene,
    ContestScene,
)
from autoplay.systems.fate.levers import scene_levers
from autoplay.systems.fate.opposition import rank_dials
from autoplay.systems.fate.schema.scene import FateCharacter
from autoplay.systems.fate.schema.settings import FateSettings
from autoplay.systems.levers import (
    FOES_IN_DETAIL,
    NOTABLE,
    PLAIN,
    SLIGHT,
    Dial,
    Levers,
    around,
    count_dials,
    possessive,
    rating_dials,
)


def action_levers(scene: ActionScene, settings: FateSettings) -> Levers:
    dials = rank_dials("action.difficulty", "the difficulty", scene.action.difficulty)
    levers = scene_levers(scene, settings, dials, hurts=False)
    return levers.covering(lambda name: {"action": _without(name, scene.action, scene.party)})


def challenge_levers(scene: ChallengeScene, settings: FateSettings) -> Levers:
    tasks = scene.challenge.tasks
    need, values = scene.challenge.need or len(tasks), range(1, len(tasks) + 1)
    dials = [dial for place in range(len(tasks)) for dial in _task_dials(scene, place)]
    dials += rating_dials("challenge.need", "the tasks needed", need, values, NOTABLE)
    return scene_levers(scene, settings, dials, hurts=False).covering(
        lambda name: {"challenge.tasks": [_without(name, task, scene.party) for task in tasks]}
    )


def _without(absent: str, task: ActionForm, party: list[FateCharacter]) -> dict[str, Any]:
    """The best of the rest makes an absent character's roll, and so no longer helps with it."""

    def rank(entry: FateCharacter) -> int:
        return max(_ranks_in(task.skill, entry).values(), default=0)

    rest = [entry for entry in party if entry.name != absent]
    who = task.who if task.who and fold(task.who) != fold(absent) else None
    busy = [absent, who or max(rest, key=rank, default=party[0]).name]
    helpers = [name for name in task.helpers if fold(name) not in map(fold, busy)]
    written = task.model_dump(exclude_unset=True, exclude={"who", "helpers"})
    return written | {"helpers": helpers} | ({"who": who} if who else {})


def _ranks_in(skills: list[str], entry: FateCharacter) -> dict[str, int]:
    return {name: rank for name, rank in entry.skills.items() if fold(name) in map(fold, skills)}


def _task_dials(scene: ChallengeScene, place: int) -> list[Dial]:
    """A task without a name of its own is reached by writing out the whole list."""
    tasks = scene.challenge.tasks
    task = tasks[place]
    named = "name" in task.model_fields_set
    if named and [fold(each.name) for each in tasks].count(fold(task.name)) == 1:
        path = f"challenge.tasks.{task.name}.difficulty"
        return rank_dials(path, f"{task.name}: difficulty", task.difficulty)

    def written(difficulty: int) -> list[dict[str, Any]]:
        listed = [each.model_dump(exclude_unset=True) for each in tasks]
        listed[place]["difficulty"] = difficulty
        return listed

    subject = f"task {place + 1}: difficulty"
    return rank_dials("challenge.tasks", subject, task.difficulty, written=written)


def contest_levers(scene: ContestScene, settings: FateSettings) -> Levers:
    dials = list(_contest_dials(scene, settings))
    return scene_levers(scene, settings, dials, hurts=bool(scene.contest.harm))


def _contest_dials(scene: ContestScene, settings: FateSettings) -> Iterator[Dial]:
    contest = scene.contest
    rolled = contest.foe_skill or contest.skill
    for foe in scene.foes[:FOES_IN_DETAIL]:
        known = _ranks_in(rolled, foe)
        skill = max(known, key=known.__getitem__, default=rolled[0])
        path, whose = f"foes.{foe.name}", possessive(foe.name)
        yield from rank_dials(f"{path}.skills.{skill}", f"{whose} {skill}", known.get(skill, 0))
        if foe.nameless or foe.count > 1:
            yield from count_dials(foe, PLAIN, may_go=len(scene.foes) > 1)
        if not foe.is_group:
            now = foe.fate_points or 0
            subject, values = f"{whose} own fate points", around(now, 3, 0, 99)
            yield from rating_dials(f"{path}.fate_points", subject, now, values, SLIGHT)
    if contest.difficulty is not None:
        theirs = contest.difficulty if contest.foe_difficulty is None else contest.foe_difficulty
        subject, values = "the foes' difficulty", around(theirs, 4, min(theirs, 0), 20)
        yield from rating_dials(
            "contest.foe_difficulty", subject, theirs, values, more_is_harder=False
        )
    now = contest.victories or settings.contest_victories
    yield from rating_dials("contest.victories", "the victories needed", now, around(now, 3, 1, 20))
