"""What a strategy may know about the kind of scene, its goal, and what hangs on a roll."""

# Compiled by mypyc.

from typing import Any, Final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.objective import NO_LIMIT
from autoplay.engine.odds import percent
from autoplay.engine.vocabulary import Fact
from autoplay.games.fate.contest.challenge import Challenge
from autoplay.games.fate.facts.forecasts import likely_defense, likely_rank
from autoplay.games.fate.facts.scene_facts import RollFact, SceneFact
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.durability import durability_against
from autoplay.games.fate.state.roll import CREATE_ADVANTAGE
from autoplay.games.fate.state.sheet import NO_HARM
from autoplay.games.fate.state.skills import best_reaching


class InKind(Fact[Character, Character]):
    fixed = True

    def __init__(self, kind: str, about: str) -> None:
        self.kind: Final = kind
        self.about = f"The scene is {about}."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.kind == self.kind


KIND_FACTS: Final[dict[str, Fact[Any, Any]]] = {
    "in_conflict": InKind("conflict", "a conflict"),
    "in_project": InKind("project", "work on a project"),
    "in_casting": InKind("casting", "the casting of a Bayern spell"),
    "in_contest": InKind("contest", "a contest"),
    "in_challenge": InKind("challenge", "a challenge or a simple action"),
}


class GoalFact(Fact[Character, Character]):
    pass


class GoalLeft(GoalFact):
    about = "The boxes of a project or spell, victories or tasks that your side still needs."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.goals_left(me.side)


class GoalRivalLeft(GoalFact):
    about = "The same for the other side."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.goals_left(1 - me.side)


class GoalRoundsLeft(GoalFact):
    about = "Rounds until either side is out of time, this one included; 999 if neither can be."

    def read(self, me: Character, it: Character) -> i64:
        objective = me.game.setup.objective
        return min(objective.rounds_to_deadline(me.game), objective.rounds_to_last(me.game))


class GoalSpareTasks(GoalFact):
    about = (
        "In a challenge, the tasks that can still fail without losing it, this one included: "
        "below 0 once it is lost, and 999 once it is won. Elsewhere 0."
    )

    def read(self, me: Character, it: Character) -> i64:
        game = me.game
        if not isinstance(game, Challenge):
            return 0
        needed = game.goals_left(PARTY)
        return len(game.plan.tasks) - game.rounds + 1 - needed if needed > 0 else i64(NO_LIMIT)


class ShapingRisk(SceneFact):
    about = "The percent chance that your try at an advantage on the scene fails, before invokes."

    def read(self, me: Character, it: Character) -> i64:
        game, method = me.game, best_reaching(me, me.profile.advantage_methods, me.zone)
        if method is None:
            return 100
        rank = likely_rank(me, CREATE_ADVANTAGE, method.skill, me, None) - float(me.idea_penalty())
        holds = me.rules.odds.at_least(float(game.advantage_difficulty) - rank)
        rival = game.interferer(me, method)
        if rival is not None:
            needs = likely_defense(rival, method, me) - rank
            opposed = me.rules.odds_against(rival.side).at_least(needs)
            holds += game.interference.mean * (opposed - holds)
        return percent(1.0 - holds)


class RollRerollChance(RollFact):
    about = "The percent chance that your side gets its way on a reroll, with no more invokes."

    def read(self, me: Character, it: Character) -> i64:
        effort = me.effort
        return percent(me.rules.odds.at_least(float(effort.needs - effort.margin() + effort.dice)))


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
        return max(shifts - durability_against(effort.who, effort.risks).stress_capacity, 0)


class RollBacklashLethal(RollFact):
    about = "That hit would take the roller out."

    def read(self, me: Character, it: Character) -> i64:
        shifts, effort = _backlash(me), me.effort
        return shifts > 0 and shifts > durability_against(effort.who, effort.risks).capacity
