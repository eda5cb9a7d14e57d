"""What a strategy may know about the kind of scene, its goal, and what hangs on a roll."""

from typing import Final

from mypy_extensions import i64

from autoplay.engine.vocabulary import Fact
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.sheet import NO_HARM
from autoplay.systems.fate.words.scene_facts import RollFact, SceneFact

NO_DEADLINE: Final = 999


class InConflict(SceneFact):
    about = "The scene is a conflict."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return me.game.kind == "conflict"


class InProject(SceneFact):
    about = "The scene is work on a project."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return me.game.kind == "project"


class InCasting(SceneFact):
    about = "The scene is the casting of a Bayern spell."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return me.game.kind == "casting"


class InContest(SceneFact):
    about = "The scene is a contest."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return me.game.kind == "contest"


class InChallenge(SceneFact):
    about = "The scene is a challenge or a simple action."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return me.game.kind == "challenge"


class GoalFact(Fact[Character, Character]):
    pass


class GoalLeft(GoalFact):
    about = (
        "The boxes of a project or spell, the victories, or the tasks of a challenge, that your "
        "side still needs; 0 in a conflict."
    )

    def read(self, me: Character, it: Character) -> i64:
        return me.game.goals_left(me.side)


class GoalRivalLeft(GoalFact):
    about = "The same for the other side."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.goals_left(1 - me.side)


class GoalRoundsLeft(GoalFact):
    about = "Rounds until the deadline, this one included; 999 if there is none."

    def read(self, me: Character, it: Character) -> i64:
        deadline = me.game.setup.objective.within
        return deadline - me.game.rounds + 1 if deadline > 0 else i64(NO_DEADLINE)


class RollShort(RollFact):
    about = "Shifts that your side lacks to get its way; 0 if it has them."

    def read(self, me: Character, it: Character) -> i64:
        return max(me.effort.needs - me.effort.margin(), 0)


def _backlash(me: Character) -> i64:
    return i64(0) if me.effort.risks == NO_HARM else max(-me.effort.margin(), 0)


class RollBacklash(RollFact):
    about = "The hit that a risk, a spell or a harmful contest deals your side as the roll stands."

    def read(self, me: Character, it: Character) -> i64:
        return _backlash(me)


class RollBacklashPastStress(RollFact):
    about = "Shifts of that hit which the roller's stress cannot take."

    def read(self, me: Character, it: Character) -> i64:
        shifts, effort = _backlash(me), me.effort
        if shifts == 0:
            return 0
        return max(shifts - effort.who.health(effort.risks).stress_capacity, 0)


class RollBacklashLethal(RollFact):
    about = "That hit would take the roller out."

    def read(self, me: Character, it: Character) -> i64:
        shifts, effort = _backlash(me), me.effort
        return shifts > 0 and shifts > effort.who.health(effort.risks).capacity
