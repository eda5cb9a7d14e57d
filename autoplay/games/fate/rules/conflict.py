"""A conflict from start to finish: exchanges, arrivals, and who has won."""

# Compiled by mypyc.

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, PARTY, SIDES
from autoplay.engine.game import BOTH_DOWN, FOES_BEATEN, OBJECTIVE_MET, OUT_OF_TIME
from autoplay.games.fate.rules.ambush import spring_ambushes
from autoplay.games.fate.rules.defending import STANCE
from autoplay.games.fate.rules.scene import Scene
from autoplay.games.fate.rules.turns import play_turn
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.setup import NOBODY
from autoplay.games.fate.state.stress import has


@final
class Conflict(Scene):
    """Fate Core, "The Exchange" and "Ending a Conflict".

    Objectives, arrivals and surprise are ours.
    """

    def begin_round(self) -> None:
        self.settle_circumstances()
        if self.rounds == 1:
            self.order.settle()
            if self.setup.surprised != NOBODY:
                self.log_event("surprise", None, None, 0, SIDES[self.setup.surprised])
        self.order.begin_exchange()
        if self.cooldowns:
            self.cool_stunts()
        if self.party.absent + self.foes.absent > 0:
            for character in self.characters:
                if character.status == ABSENT:
                    self.admit(character)
        if self.script is None or not self._is_over_after_triggers():
            self._hand_out_actions()

    def _hand_out_actions(self) -> None:
        for character in self.characters:
            frozen = self.rules.surprise_stalls and self.is_surprised(character)
            character.actions_left = i64(0) if frozen else character.sheet.actions
            character.failed_defense = False
            if self.rules.full_defense_ends_with_exchange or self.rules.full_defense_declared:
                character.guarding = NOBODY
        if self.rounds == 1 and self.script is not None and self.script.resumed:
            self.order.resume(self.script)
        if self.rules.full_defense_declared and self.answered & STANCE.bit != 0:
            for character in self.order.characters:
                has_turn = character.actions_left > 0 and not character.stalled
                if character.standing and has_turn and not character.sheet.hazard:
                    self.decide(STANCE, character)

    def goals_left(self, side: i64) -> i64:
        left: i64 = 0
        for task in self.setup.objective.tasks:
            left += side == PARTY and not has(self.tasks_done, task.index)
        return left

    def can_interfere(self, rival: Character, actor: Character) -> bool:
        return actor.beside(rival) and not self.is_surprised(rival)

    def take_turn(self, index: i64) -> None:
        self.last_advantage = self.last_consequence = None
        play_turn(self.characters[index])
        if not self._is_over_after_triggers() and self.rules.elective_order:
            self.order.hand_off(self.characters[index])

    def _is_over_after_triggers(self) -> bool:
        """Triggers come first, so that one can bring in more foes as the last one falls."""
        if self.script is not None:
            self.script.check()
            if self.over:
                return True
        party_left = self.party.standing + self.party.absent
        if self.foes.standing + self.foes.absent == 0:
            self.end(FOES_BEATEN if party_left else BOTH_DOWN)
        elif party_left == 0:
            self.lose()
        elif self._objective_met(False):
            self.end(OBJECTIVE_MET)
        return self.over

    def finish_round(self) -> bool:
        if self.vanishing and spring_ambushes(self) and self._is_over_after_triggers():
            return True
        if self.script is not None:
            self.script.end_round()
            if self._is_over_after_triggers():
                return True
        if self._objective_met(True):
            self.end(OBJECTIVE_MET)
        elif 0 < self.setup.objective.within <= self.rounds:
            self.end(OUT_OF_TIME)
        return True

    def _objective_met(self, exchange_over: bool) -> bool:
        objective = self.setup.objective
        if not objective.given or self.party.standing == 0:
            return False
        rounds_over = self.rounds if exchange_over else self.rounds - 1
        return objective.is_met(self.actors, rounds_over, self.tasks_done)

    def new_instance(self) -> Conflict:
        return Conflict(self.setup, self.vocabulary)
