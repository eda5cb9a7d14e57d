"""The two sides roll once an exchange, until one has enough victories (Fate Core, "Contests")."""

# Compiled by mypyc.

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.dice import chance
from autoplay.engine.game import FAILED, FOES_BEATEN, OBJECTIVE_MET
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Vocabulary
from autoplay.games.fate.contest.maneuvers import (
    GIVE_INVOKE,
    MANEUVER,
    PRESS_ON,
    STUMBLE,
)
from autoplay.games.fate.contest.plan import ContestPlan
from autoplay.games.fate.rules.advantages import give_invokes
from autoplay.games.fate.rules.noncombat_scene import NoncombatScene
from autoplay.games.fate.rules.overcoming_skill import overcoming_skill
from autoplay.games.fate.rules.prayer import prays_first
from autoplay.games.fate.rules.rolling import (
    begin_effort,
    leave_undefended,
    settle_for,
    start_helping,
    teamwork,
)
from autoplay.games.fate.rules.stunt_effects import after_success, hit
from autoplay.games.fate.rules.turns import end_turn
from autoplay.games.fate.state.aspects import ADVANTAGE, WRITTEN
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.credit import count_work
from autoplay.games.fate.state.roll import OVERCOME, Effort
from autoplay.games.fate.state.setup import Setup
from autoplay.games.fate.state.sheet import NO_HARM, Skill
from autoplay.games.fate.state.skills import best_for, rank_with_stunts

COUNTS: Final = ("victories",)
VICTORIES: Final = 0


@final
class Contest(NoncombatScene):
    def __init__(self, setup: Setup, vocabulary: Vocabulary, plan: ContestPlan) -> None:
        super().__init__(setup, vocabulary, "contest", COUNTS)
        self.plan: Final = plan
        self.victories: Final = vec[i64]([0, 0])
        self.forfeited: Final = [False for _ in self.characters]
        if plan.difficulties:  # each side's own shifts matter, and not only the difference
            self.throws_apart = True
        self.interference = chance(100)
        # Ours: the least skilled go first, so that whoever rolls knows what they have set up.
        self.order.characters = [
            member for side in self.sides for member in sorted(side.by_name(), key=self.rating_of)
        ]
        if not plan.advantages:
            for character in self.characters:
                character.advantages_left = 0

    def goals_left(self, side: i64) -> i64:
        return max(self.plan.victories - self.victories[side], 0)

    def actions_of(self, character: Character) -> i64:
        return 1

    def rating_of(self, character: Character) -> i64:
        skill = best_for(character, OVERCOME, self.plan.skills[character.side], None)
        return rank_with_stunts(character, OVERCOME, skill, None)

    def leader(self, side: i64) -> Character:
        """Who rolls for the side. Ours: the best-rated who stands."""
        best: Character | None = None
        for member in self.sides[side].by_name():
            if member.standing and (best is None or self.rating_of(member) >= self.rating_of(best)):
                best = member
        assert best is not None
        return best

    def skills_at_hand(self, me: Character) -> list[Skill]:
        return self.plan.skills[me.side] if me.standing and me is self.leader(me.side) else []

    def can_interfere(self, rival: Character, actor: Character) -> bool:
        return self.plan.interference and rival.standing

    def finish_turn(self, me: Character) -> None:
        """A contestant's turn, and so its boosts, last until the exchange has been rolled."""

    def act(self, me: Character) -> None:
        tried = prays_first(me) or self.decide(MANEUVER, me).action is not PRESS_ON
        if tried and me.standing and self.roll.shifts() < 0:
            self._fail_advantage(me)

    def _fail_advantage(self, me: Character) -> None:
        """Fate Core, "Creating Advantages in a Contest". Buying it off is Condensed's rule."""
        buyable = self.plan.may_buy_off and me.enemy.standing > 0
        if buyable and self.decide(STUMBLE, me).action is GIVE_INVOKE:
            give_invokes(me, self.scene_aspects.gain(ADVANTAGE + 1 - me.side), 1 - me.side, 1)
        else:
            self.forfeited[me.index] = True
            self.log_event("forfeit", me, None, 0)

    def judge(self) -> None:
        if self.party.standing + self.party.absent == 0:
            self.lose()
        elif self.foes.standing + self.foes.absent == 0:
            self.end(FOES_BEATEN)
        elif self.goals_left(PARTY) == 0:
            self.end(OBJECTIVE_MET)
        elif self.goals_left(FOES) == 0:
            self.end(FAILED)

    def finish_round(self) -> bool:
        if self.party.standing > 0 and self.foes.standing > 0:
            ours, theirs = self.leader(PARTY), self.leader(FOES)
            if not self.forfeited[ours.index]:
                self._exchange(ours, theirs)
            elif not self.forfeited[theirs.index]:
                self._exchange(theirs, ours)
        for character in self.characters:
            self.forfeited[character.index] = False
            character.casting.take_up_power()  # so that any which was not cast lapses
            end_turn(character)
            character.new_boosts = 0
        self.judge()
        return True

    def _exchange(self, first: Character, second: Character) -> None:
        """A side that has forfeited stands at 0, and cannot score."""
        roll = self.roll
        self.last_advantage = self.last_consequence = None
        self.log_event("exchange", first, second, 0)
        roll.action, roll.personal = OVERCOME, True
        self._prepare_roll(roll.actor, first)
        if self.forfeited[second.index]:
            leave_undefended(roll, second)
            roll.opposition.bids = False
        else:
            self._prepare_roll(roll.opposition, second)
        (roll.actor if first.side == PARTY else roll.opposition).risks = self.plan.harm
        shifts = settle_for(roll, 1, 1)
        if shifts > 0:
            self._score(roll.actor)
        elif self.forfeited[second.index]:
            self.log_event("no change", first, None, shifts)
        elif shifts < 0:
            self._score(roll.opposition)
        else:
            self._twist()

    def _prepare_roll(self, effort: Effort, leader: Character) -> None:
        leader.casting.take_up_power()
        skill, bonus = overcoming_skill(leader, self.plan.skills[leader.side])
        effort.action = OVERCOME
        begin_effort(effort, leader, skill)
        for helper in leader.team.members:
            if leader.beside(helper) and not self.forfeited[helper.index]:
                start_helping(helper, leader)
        effort.bonus += bonus + teamwork(leader, skill)
        if self.plan.difficulties:
            effort.bonus -= self.plan.difficulties[leader.side]
            self.log_event("faces", leader, None, self.plan.difficulties[leader.side])

    def _score(self, winner: Effort) -> None:
        me, rival, margin = winner.who, winner.rival.who, winner.margin()
        scored: i64 = 2 if self._has_style(winner) else 1
        self.victories[me.side] += scored
        me.counts[VICTORIES] += scored
        count_work(winner, scored)
        if self.log is not None:
            tally = f"{self.victories[PARTY]} to {self.victories[FOES]}"
            self.log_event("victory" if scored == 1 else "two victories", me, None, scored, tally)
        after_success(winner, rival, margin)
        if self.plan.harm != NO_HARM and me.side == FOES:
            for member in self.party.members:
                if member.standing:
                    hit(member, margin, self.plan.harm, me)

    def _has_style(self, winner: Effort) -> bool:
        plan, style = self.plan, self.rules.style
        if not plan.difficulties:
            return plan.style_scores and winner.margin() >= style
        shared = plan.style_must_be_alone and winner.rival.total() >= style
        return plan.style_scores and winner.total() >= style and not shared

    def _twist(self) -> None:
        twists = [each for each in self.scene_aspects.gained() if each.origin == WRITTEN]
        self.log_event("twist" if self.plan.twists > 0 else "tie", None, None, 0)
        if len(twists) < self.plan.twists:
            self.scene_aspects.gain(WRITTEN)

    def serialize(self, codec: StateCodec) -> None:
        super().serialize(codec)
        for side in range(len(self.victories)):
            self.victories[side] = codec.field(self.victories[side])
        for character in self.characters:
            self.forfeited[character.index] = codec.flag(self.forfeited[character.index])
            character.new_boosts = codec.field(character.new_boosts)

    def new_instance(self) -> Contest:
        return Contest(self.setup, self.vocabulary, self.plan)
