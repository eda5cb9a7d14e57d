"""A challenge: one overcome for each task, judged together (Fate Core, "Challenges").

A simple action has only one task. Ours: how many tasks make a win, and that each character has one
try for an advantage beforehand.
"""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.game import FAILED, OBJECTIVE_MET
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Vocabulary
from autoplay.games.fate.contest.maneuvers import GROUNDWORK, PRESS_ON
from autoplay.games.fate.contest.plan import ChallengePlan
from autoplay.games.fate.rules.noncombat_scene import NoncombatScene, resist
from autoplay.games.fate.rules.overcoming import against, overcome
from autoplay.games.fate.rules.prayer import prays_first
from autoplay.games.fate.rules.rolling import start_helping
from autoplay.games.fate.rules.stunt_use import check_turn_stunts, reset_stunts
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.credit import count_work
from autoplay.games.fate.state.roll import OVERCOME
from autoplay.games.fate.state.setup import Setup
from autoplay.games.fate.state.sheet import Skill

COUNTS: Final = ("tasks_done", "with_style")
TASKS_DONE: Final = 0
WITH_STYLE: Final = 1


@final
class Challenge(NoncombatScene):
    """Each round is one task."""

    def __init__(self, setup: Setup, vocabulary: Vocabulary, plan: ChallengePlan) -> None:
        super().__init__(setup, vocabulary, "challenge", COUNTS)
        self.plan: Final = plan
        self.game_master: Final = self.foes.members[0]
        self.successes: i64 = 0

    def goals_left(self, side: i64) -> i64:
        return max(self.plan.need - self.successes, 0) if side == PARTY else i64(0)

    def begin_round(self) -> None:
        super().begin_round()
        if self.rounds == 1 and self.plan.groundwork:
            for member in self.party.members:
                if member.standing:
                    self._try_advantage(member)

    def _try_advantage(self, me: Character) -> None:
        check_turn_stunts(me)
        if self.decide(GROUNDWORK, me).action is not PRESS_ON:
            me.actions_taken += 1
            if self.roll.shifts() < 0:
                self.game_master.gain_boost()
        reset_stunts(me.stunts)

    def actions_of(self, character: Character) -> i64:
        for index in self.plan.tasks[self.rounds - 1].rollers:
            if self.characters[index].standing:
                return 1 if index == character.index else 0
        return 0

    def skills_at_hand(self, me: Character) -> list[Skill]:
        return self.plan.tasks[self.rounds - 1].skills

    def act(self, me: Character) -> None:
        task = self.plan.tasks[self.rounds - 1]
        self.log_event("task", me, None, 0, task.name)
        if prays_first(me):
            me.casting.take_up_power()
            if not me.standing:
                return
        for index in task.helpers:
            if me.beside(self.characters[index]):
                start_helping(self.characters[index], me)
        roll = against(me, task.skills, task.difficulty, task.field)
        if task.active:
            resist(roll, self.game_master, self.plan.difficulty, True)
            roll.opposition.rank = task.difficulty
            if not self.rules.overcome_is_defended:
                roll.opposition.action = OVERCOME
        if overcome(roll):
            self.successes += 1
            me.counts[TASKS_DONE] += 1
            count_work(roll.actor, 1)
            me.counts[WITH_STYLE] += roll.shifts() >= self.rules.style
            me.shifts_dealt += max(roll.shifts(), 0)
            self.log_event("task done", me, None, max(roll.shifts(), 0), task.name)

    def judge(self) -> None:
        """Nothing is decided until every task has been rolled."""

    def finish_round(self) -> bool:
        if self.rounds < len(self.plan.tasks):
            return True
        if self.goals_left(PARTY) == 0:
            self.end(OBJECTIVE_MET)
        elif self.party.standing == 0:
            self.lose()
        else:
            self.end(FAILED)
        return True

    def serialize(self, codec: StateCodec) -> None:
        super().serialize(codec)
        self.successes = codec.field(self.successes)

    def new_instance(self) -> Challenge:
        return Challenge(self.setup, self.vocabulary, self.plan)
