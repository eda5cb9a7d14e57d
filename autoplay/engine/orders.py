"""Orders on a sheet. They overrule whatever a strategy chooses, so every strategy obeys them."""

# Compiled by mypyc.

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from autoplay.engine.actors import STANDING, Actor
from autoplay.engine.decisions import Action, Decision, Option, legal_options
from autoplay.engine.names import fold
from autoplay.engine.script import FIRST_MOVE

ANYWHERE: Final = -1


def name_of(target: Any) -> str:
    """What a scenario calls an option's target."""
    return str(target.describe() if hasattr(target, "describe") else target.name)


class Orders:
    """One character's orders. All of this is ours."""

    def __init__(self, me: Actor, turn: Decision) -> None:
        self.me: Final = me
        self.turn: Final = turn
        self.zone: i64 = ANYWHERE
        self.quarries: list[Actor] = []  # to go for, in this order
        self.wards: list[Actor] = []  # to guard, in this order
        self.first_action: Action[Any, Any] | None = None  # of a scene that starts in mid-fight
        self.first_target = ""

    # What each game supplies

    def attack_on(self, enemy: Actor) -> Option | None:
        """A legal attack, if there is one."""
        raise NotImplementedError

    def step_toward(self, zone: i64) -> Option | None:
        raise NotImplementedError

    def chase(self, enemy: Actor) -> Option | None:
        raise NotImplementedError

    def moves(self, option: Option) -> bool:
        """Whether it would take the character out of its zone."""
        raise NotImplementedError

    def await_enemy(self, ranked: list[Actor]) -> Option | None:
        """What it does at its post while it can attack none of these from there."""
        return None

    def is_hostile(self, option: Option) -> bool:
        """Whether it is aimed at one of the other side."""
        target = option.target
        return isinstance(target, Actor) and target in self.me.enemies.members

    def decisions(self) -> i64:
        """Those that must be put to the character even if its strategy never answers them."""
        return 0

    # Enforcing

    def post(self) -> i64:
        """Where it must be: with whom it guards, or else in the zone that it holds."""
        ward = self.ward()
        return self.zone if ward is None else ward.zone

    def is_at_post(self) -> bool:
        return self.post() == self.me.zone

    def ward(self) -> Actor | None:
        return _first_standing(self.wards)

    def enforce(self, decision: Decision, chosen: Option | None) -> Option | None:
        """What the character does, given its strategy's choice. None is the rules' fallback."""
        if decision is not self.turn:
            return chosen
        dictated = self._first_move()
        if dictated is not None:
            return dictated
        if chosen is not None and chosen.action.gives_up:
            return chosen
        if self.is_at_post():
            return self._from_post(chosen)
        if self.post() != ANYWHERE:
            return self.step_toward(self.post()) or self._from_post(chosen)
        quarry = _first_standing(self.quarries)
        return chosen if quarry is None else self._go_for(quarry, chosen)

    def _first_move(self) -> Option | None:
        script, action = self.me.scene().script, self.first_action
        if action is None or script is None or not script.first_move_due:
            return None
        script.first_move_due = False
        for option in legal_options(action, self.me):
            if fold(self.first_target) in ("", fold(name_of(option.target))):
                script.count_of(FIRST_MOVE).add()
                return option
        return None

    def _go_for(self, quarry: Actor, chosen: Option | None) -> Option | None:
        """Once the quarry is in reach, a choice stands unless it moves or strikes at another."""
        attack = self.attack_on(quarry)
        if chosen is None or self._is_waiting(chosen):
            return attack or self.chase(quarry)
        if chosen.target is quarry:
            return chosen
        if attack is None:
            strays = self.is_hostile(chosen) and quarry.zone != self.me.zone
            return self.chase(quarry) or (None if strays else chosen)
        if self.moves(chosen):
            return attack
        return (self._turned_on(quarry, chosen) or attack) if self.is_hostile(chosen) else chosen

    def _from_post(self, chosen: Option | None) -> Option | None:
        if chosen is not None and (self.moves(chosen) or self._is_waiting(chosen)):
            chosen = None
        if chosen is not None and not self.is_hostile(chosen):
            return chosen
        ranked = self._priorities(chosen)
        for enemy in ranked:
            option = self._turned_on(enemy, chosen) or self.attack_on(enemy)
            if option is not None and not self.moves(option):
                return option
        return self.await_enemy(ranked)

    def _priorities(self, chosen: Option | None) -> list[Actor]:
        """Its quarries, then any who are upon its ward, then the strategy's pick, then the rest."""
        enemies: list[Actor] = list(self.me.enemies.members)
        picked = [each for each in enemies if chosen is not None and each is chosen.target]
        ward = self.ward()
        upon = [each for each in picked + enemies if ward is not None and each.zone == ward.zone]
        ranked = self.quarries + upon + picked + enemies
        return [each for each in ranked if each.status == STANDING]

    def _turned_on(self, enemy: Actor, chosen: Option | None) -> Option | None:
        """The same action, on that enemy."""
        if chosen is None or not chosen.action.allows(self.me, enemy):
            return None
        return Option(chosen.action, enemy)

    def _is_waiting(self, option: Option) -> bool:
        return option.action is self.turn.fallbacks[-1]

    def legal(self, action: Action[Any, Any], target: object) -> Option | None:
        allowed = target in action.targets(self.me) and action.allows(self.me, target)
        return Option(action, target) if allowed else None


def _first_standing(actors: list[Actor]) -> Actor | None:
    for actor in actors:
        if actor.status == STANDING:
            return actor
    return None
