"""A project from start to finish ("Projects"). The lengths of scenes and sessions are ours."""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, ATTACHED, PARTY, STANDING
from autoplay.engine.game import OBJECTIVE_MET, OUT_OF_TIME
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Vocabulary
from autoplay.games.fate.project.complications import fire_stunts
from autoplay.games.fate.project.plan import Plan
from autoplay.games.fate.project.working import (
    COUNTS,
    LEAST_SKILLED_FIRST,
    POINTS_IN_ALL,
    SCENES,
    SESSIONS,
    WORK,
    WORK_ORDER,
)
from autoplay.games.fate.rules.noncombat_scene import NoncombatScene
from autoplay.games.fate.rules.prayer import prays_first
from autoplay.games.fate.rules.rolling import stop_helping
from autoplay.games.fate.rules.scene_end import (
    begin_session,
    clear_stress,
    end_scene,
    forget_scene,
)
from autoplay.games.fate.rules.turns import TURN
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.setup import Setup
from autoplay.games.fate.state.sheet import Skill
from autoplay.games.fate.state.stress import bit, has
from autoplay.games.fate.state.stunts import ON_IDLE_SESSION, ON_SCENE_END


@final
class Project(NoncombatScene):
    def __init__(self, setup: Setup, vocabulary: Vocabulary, plan: Plan) -> None:
        super().__init__(setup, vocabulary, "project", COUNTS)
        self.plan: Final = plan
        self.problem: Final = self.foes.members[0]  # the project, as the game master plays it
        self.marked = plan.done
        self.raised: Final = vec[i64]([0 for _ in plan.risks])
        self.met: i64 = 0  # a bit for each requirement that was lacking
        self.resting: Final = [False for _ in self.characters]
        self.clock: i64 = 0  # rounds finished in this session
        self.progressed = False  # in this session
        self._by_skill: Final = sorted(self.party.by_name(), key=self._rating_of)

    def _rating_of(self, worker: Character) -> int:
        methods = self.plan.methods[worker.index]
        return max([worker.rank(each.skill) + each.field_bonus for each in methods], default=0)

    @property
    def barred(self) -> bool:
        return self.met != bit(len(self.plan.lacking)) - 1

    @property
    def details_unread(self) -> bool:
        """No strategy or stunt reads anything. The solver's states can then do with less detail."""
        return self.answered & ~TURN.bit == 0 and self.triggers == 0

    def goals_left(self, side: i64) -> i64:
        return self.plan.boxes - self.marked if side == PARTY else i64(0)

    def begin_round(self) -> None:
        if self.clock % self.plan.scene_rounds == 0:
            self.problem.counts[SCENES] += 1
            self.problem.counts[SESSIONS] += self.clock == 0
        super().begin_round()
        if self.answered & WORK_ORDER.bit != 0 and self.party.standing > 1:
            speaker = next(each for each in self.party.by_name() if each.standing)
            by_skill = self.decide(WORK_ORDER, speaker).action is LEAST_SKILLED_FIRST
            workers = self._by_skill if by_skill else self.party.members
            self.order.characters = workers + self.foes.members

    def actions_of(self, character: Character) -> i64:
        return character.sheet.actions if character.side == PARTY else i64(0)

    def act(self, me: Character) -> None:
        self.resting[me.index] = False
        me.casting.take_up_power()
        if not prays_first(me):
            while self.decide(WORK, me).action.free:
                pass

    def skills_at_hand(self, me: Character) -> list[Skill]:
        if me.side != PARTY:
            return []
        if not self.barred:
            return [method.skill for method in self.plan.methods[me.index]]
        lacking = [need for need in self.plan.lacking if not has(self.met, need.index)]
        return [skill for need in lacking for skill in need.skills]

    def leave_to_staff(self) -> None:
        """While the party plays a scene elsewhere. Ours: an attempt each, with no invokes."""
        self.log_event("meanwhile", None, self.problem, 0)
        for worker in self.party.members:
            worker.status = STANDING if worker.index in self.plan.staff else ABSENT
        self.party.count_heads()
        for index in self.plan.staff:
            if self.characters[index].standing and self.marked < self.plan.boxes:
                self.decide(WORK, self.characters[index])

    def judge(self) -> None:
        if self.marked >= self.plan.boxes:
            self.end(OBJECTIVE_MET)
        elif self.party.standing + self.party.absent == 0:
            self.lose()

    def end(self, ending: i64) -> None:
        for worker in self.party.members:
            worker.counts[POINTS_IN_ALL] = worker.opening_points + worker.points_gained
        super().end(ending)

    def finish_round(self) -> bool:
        self.clock += 1
        if 0 < self.setup.objective.within <= self.rounds:
            if self.rules.adventure.goes_on:  # an adventure may take the project up again
                fire_stunts(self, ON_SCENE_END, None, None)
            self.end(OUT_OF_TIME)
        elif self.clock % self.plan.scene_rounds == 0:
            self._end_scene()
            if self.clock == self.plan.session_rounds:
                self._end_session()
        return True

    def _end_scene(self) -> None:
        self.log_event("scene ends", None, None, 0)
        fire_stunts(self, ON_SCENE_END, None, None)
        forget_scene(self.scene_aspects)
        for character in self.characters:
            stop_helping(character)
            self.resting[character.index] = False
            if _takes_part(character):
                end_scene(character)
            else:
                clear_stress(character)
        self.problem.points_gained += self.opening_pool - self.foes.pool
        self.foes.pool = self.opening_pool

    def _end_session(self) -> None:
        self.log_event("session ends", None, None, 0)
        self.close_session()
        for character in self.characters:
            if _takes_part(character):
                begin_session(character)

    def close_session(self) -> None:
        """What a session's end does to the project itself."""
        if not self.progressed:
            fire_stunts(self, ON_IDLE_SESSION, None, None)
        self.clock, self.progressed = 0, False

    def serialize(self, codec: StateCodec) -> None:
        super().serialize(codec)
        self.marked = codec.field(self.marked)
        self.met = codec.field(self.met)
        sessionless = codec.for_key and not self._sessions_matter()
        in_key = self.clock % self.plan.scene_rounds if sessionless else self.clock
        self.clock = codec.key_field(self.clock, in_key)
        for place in range(len(self.raised)):
            self.raised[place] = codec.field(self.raised[place])
        for worker in self.party.members:
            worker.payout = codec.field(worker.payout)
        if self.problem.triggers:  # only its stunts ask about these
            self.progressed = codec.flag(self.progressed)
            for worker in self.party.members:
                self.resting[worker.index] = codec.flag(self.resting[worker.index])

    def _sessions_matter(self) -> bool:
        for character in self.characters:
            if character.fate_points < character.sheet.refresh:
                return True
        return self.rules.adventure.in_adventure or not self.details_unread

    def new_instance(self) -> Project:
        return Project(self.setup, self.vocabulary, self.plan)

    def audit(self) -> list[str]:
        checks = {
            "the progress is off its track": 0 <= self.marked <= self.plan.boxes,
            "progress was made without the resources": (
                not self.barred or self.marked <= self.plan.done
            ),
        }
        return super().audit() + [fault for fault, holds in checks.items() if not holds]


def _takes_part(character: Character) -> bool:
    return character.standing or character.status == ATTACHED
