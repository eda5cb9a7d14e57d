"""A scene's triggers, scenery and changing sheets in play. Each game supplies the effects."""

# Compiled by mypyc.

from __future__ import annotations

from math import floor, isnan
from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, STANDING, Actor
from autoplay.engine.errors import InputError
from autoplay.engine.game import Game
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.triggers import (
    ADD,
    BRING_IN,
    CHANGE,
    EACH_ROUND,
    EACH_TIME,
    END,
    GIVE_UP,
    HEAL,
    HIT,
    MOVE,
    NOBODY,
    REMOVE,
    TICK,
    Effect,
    Feature,
    FiringCount,
    Scenery,
    Trigger,
    TriggerState,
)

MOST_FIRINGS: Final = 1_000  # at one moment, past which triggers are taken to be in a loop
LARGEST_AMOUNT: Final = 1_000.0
FIRST_MOVE: Final = "first move"


class Script:
    """A game has one only if its scenario needs it. All of this is ours."""

    def __init__(self, game: Game) -> None:
        self.game: Final = game
        self.triggers: Final[list[TriggerState]] = []
        self.counts: Final[dict[str, FiringCount]] = {}
        self.feature_names: Final[list[str]] = []
        self.features: Final[list[list[Feature]]] = []  # all that go by each name
        self.scenery: Final[list[Scenery]] = []
        self.changing: Final[list[Actor]] = []  # those whose sheet can change
        self.next_phase: list[list[int]] = []  # by change and phase: the phase that follows
        self.sheet_changes: i64 = 0  # only ever rises, so that a cache can tell that it is stale
        # How a scene that starts in mid-fight opens.
        self.resumed = False
        self.up: i64 = NOBODY
        self.acted: list[int] = []
        self.first_move_due = False

    # What each game supplies

    def wear(self, actor: Actor, phase: i64) -> None:
        """Puts that version of its sheet in force, and does nothing else."""
        raise NotImplementedError

    def change(self, actor: Actor, phase: i64) -> None:
        """As `wear`, but in the course of play."""
        self.wear(actor, phase)

    def bring_in(self, actor: Actor) -> None:
        raise NotImplementedError

    def move(self, actor: Actor, zone: i64) -> None:
        raise NotImplementedError

    def heal(self, actor: Actor, amount: i64) -> None:
        raise NotImplementedError

    def hit(self, actor: Actor, amount: i64) -> None:
        raise NotImplementedError

    def give_points(self, actor: Actor, amount: i64) -> None:
        raise NotImplementedError

    def give_up(self, actor: Actor, status: i64) -> None:
        raise NotImplementedError

    # Playing

    def add_trigger(self, trigger: Trigger) -> None:
        self.triggers.append(TriggerState(trigger, self.count_of(trigger.name)))

    def count_of(self, name: str) -> FiringCount:
        return self.counts.setdefault(name, FiringCount())

    def check(self) -> None:
        """Fires what is due, the first-listed first, until nothing is."""
        state = self._next_due()
        if state is None:
            return
        fired: list[str] = []
        while state is not None:
            fired.append(state.trigger.name)
            if len(fired) > MOST_FIRINGS:
                names = ", ".join([f'"{name}"' for name in sorted(set(fired[-100:]))])
                problem = f"these set each other off without end: {names}."
                raise InputError(f'{problem} Give one of them repeat = "once".', "triggers")
            state.answered += 1
            self._spring(state)
            state = self._next_due()

    def end_round(self) -> None:
        for state in self.triggers:
            waiting = state.trigger.repeat == EACH_ROUND and not self.game.over
            if waiting and self._is_live(state) and self._level(state) > 0:
                self._spring(state)
        self.check()

    def _next_due(self) -> TriggerState | None:
        if self.game.over:
            return None
        due: TriggerState | None = None
        for state in self.triggers:  # all of them, as each must see its condition cease to hold
            if state.trigger.repeat != EACH_ROUND and self._is_live(state):
                level = self._level(state)
                state.answered = min(state.answered, level)
                if due is None and level > state.answered:
                    due = state
        return due

    def _is_live(self, state: TriggerState) -> bool:
        trigger = state.trigger
        if state.is_spent():
            return False
        if trigger.owner == NOBODY:
            return True
        status = self.game.actors[trigger.owner].status
        return status == STANDING or (trigger.outlasts_owner and status != ABSENT)

    def _me(self, trigger: Trigger) -> Actor:
        return self.game.actors[max(trigger.owner, 0)]

    def _level(self, state: TriggerState) -> i64:
        """1 if its condition holds or, for one that fires each time, whatever that counts."""
        trigger, me = state.trigger, self._me(state.trigger)
        if trigger.repeat == EACH_TIME:
            return max(_whole(trigger.when.value(me, me)), 0)
        return i64(trigger.when.holds(me, me))

    def _spring(self, state: TriggerState) -> None:
        if self.game.dice.happens(state.trigger.chance, self.game.dice_rng):
            if state.trigger.boxes:
                self._tick(state, 1)
            else:
                self._fire(state)

    def _tick(self, state: TriggerState, boxes: i64) -> None:
        trigger = state.trigger
        ticks = min(max(state.ticks + boxes, 0), trigger.boxes)
        if not state.fired and ticks != state.ticks:
            state.ticks = ticks
            self.game.log_event("countdown", None, None, trigger.boxes - ticks, trigger.name)
            if ticks == trigger.boxes:
                self._fire(state)

    def _fire(self, state: TriggerState) -> None:
        trigger, me = state.trigger, self._me(state.trigger)
        state.fired = True
        state.count.add()
        if trigger.owner == NOBODY:
            self.game.log_event("trigger", None, None, 0, trigger.name)
        else:
            self.game.log_event("own trigger", me, None, 0, trigger.name)
        for effect in trigger.effects:
            if not self.game.over:
                self._apply(effect, me)

    def _apply(self, effect: Effect, me: Actor) -> None:
        game, kind = self.game, effect.kind
        amount = i64(0) if effect.amount is None else _whole(effect.amount.value(me, me))
        if kind == END:
            game.end(effect.number)
        elif kind == TICK:
            self._tick(self.triggers[effect.subject], amount)
        elif kind in (ADD, REMOVE):
            if self.set_present(effect.subject, kind == ADD):
                told = "added" if kind == ADD else "removed"
                game.log_event(told, None, None, 0, self.feature_names[effect.subject])
        else:
            self._affect(game.actors[effect.subject], effect, amount)

    def _affect(self, actor: Actor, effect: Effect, amount: i64) -> None:
        kind = effect.kind
        if kind == CHANGE:
            phase: i64 = self.next_phase[effect.number][actor.phase]
            if phase != actor.phase and (actor.status == STANDING or actor.status == ABSENT):
                self.sheet_changes += 1
                self.change(actor, phase)
                self.game.log_event("changed", actor, None, 0)
        elif kind == BRING_IN:
            if actor.status == ABSENT:
                self.bring_in(actor)
        elif actor.status == STANDING:
            self._affect_standing(actor, effect, amount)

    def _affect_standing(self, actor: Actor, effect: Effect, amount: i64) -> None:
        if effect.kind == GIVE_UP:
            self.give_up(actor, effect.number)
        elif effect.kind == MOVE:
            if actor.zone != effect.number:
                self.move(actor, effect.number)
        elif amount > 0:
            if effect.kind == HEAL:
                self.heal(actor, amount)
            elif effect.kind == HIT:
                self.hit(actor, amount)
            else:
                self.give_points(actor, amount)

    def count_as_fired(self, state: TriggerState) -> None:
        """For a scene that starts later: of its effects, only the lasting ones are repeated."""
        state.fired, state.ticks = True, state.trigger.boxes
        for effect in state.trigger.effects:
            if effect.kind in (BRING_IN, CHANGE, ADD, REMOVE):
                self._apply(effect, self._me(state.trigger))

    def catch_up(self, state: TriggerState) -> None:
        """For a scene that starts later: what its condition says now is no news."""
        if state.trigger.repeat == EACH_TIME:
            state.answered = self._level(state)
        elif state.trigger.repeat != EACH_ROUND:
            state.answered = i64(state.fired)

    def rounds_until(self, ending: i64, limit: i64) -> i64:
        """Until a steady countdown ends the scene so, this one included; `limit` at most."""
        for state in self.triggers:
            if state.trigger.steady:
                for effect in state.trigger.effects:
                    if effect.kind == END and effect.number == ending:
                        limit = min(limit, state.trigger.boxes - state.ticks)
        return limit

    def is_present(self, number: i64) -> bool:
        return self.features[number][0].is_present()

    def set_present(self, number: i64, present: bool) -> bool:
        """Says whether that changed anything."""
        changed = False
        for feature in self.features[number]:
            if feature.is_present() != present:
                feature.set_present(present)
                changed = True
        return changed

    def take_scenery(self, me: Actor, own_weapon: i64) -> Scenery | None:
        """Uses up the best piece in its zone, if that beats the weapon that it has."""
        best: Scenery | None = None
        for piece in self.scenery:
            at_hand = piece.is_present() and piece.zone == me.zone
            if at_hand and piece.side in (NOBODY, me.side) and piece.weapon > own_weapon:
                best, own_weapon = piece, piece.weapon
        if best is not None:
            best.set_present(False)
            self.count_of(best.name).add()
            self.game.log_event("scenery", me, None, best.weapon, best.name)
        return best

    # Saving and counting

    def serialize(self, codec: StateCodec) -> None:
        """Comes before the game's own state, which depends on the sheets and features."""
        self.first_move_due = codec.flag(self.first_move_due)
        for state in self.triggers:
            state.serialize(codec)
        for actor in self.changing:
            phase = codec.field(actor.phase)
            if phase != actor.phase:
                self.sheet_changes += 1
                self.wear(actor, phase)
        for namesakes in self.features:
            for feature in namesakes:
                present = codec.flag(feature.is_present())
                if present != feature.is_present():
                    feature.set_present(present)

    def begin_run(self) -> None:
        for count in self.counts.values():
            count.in_this_run = False

    def take_counts(self) -> list[tuple[str, str, int, int]]:
        """As `Game.take_ability_counts`. They are nobody's, so the actor's name is empty."""
        rows = [("", name, int(each.times), int(each.runs)) for name, each in self.counts.items()]
        for count in self.counts.values():
            count.times = count.runs = 0
        return rows


def _whole(number: float) -> i64:
    if isnan(number):  # a sum overflowed both ways
        return 0
    return floor(max(min(number, LARGEST_AMOUNT), -LARGEST_AMOUNT))
