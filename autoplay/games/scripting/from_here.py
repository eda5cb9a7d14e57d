"""The part of a start in mid-fight that is the same in every game."""

from collections.abc import Callable, Mapping
from typing import Any

from autoplay.engine.actors import ABSENT, CONCEDED, STANDING, TAKEN_OUT
from autoplay.engine.errors import InputError, within
from autoplay.engine.game import Game
from autoplay.engine.names import look_up
from autoplay.engine.orders import Orders
from autoplay.engine.script import FIRST_MOVE, Script
from autoplay.games.scripting.forms import AnyPositionForm, FromHereForm
from autoplay.games.scripting.plan import FEATURE, ScriptPlan, check_both_sides_stand, count_heads


def start_from(
    form: FromHereForm,
    plan: ScriptPlan,
    script: Script,
    new_orders: Callable[[Any], Orders],
    own_part: Callable[[], None],
) -> None:
    """Brings a new game to that point. `own_part` sets what only its game knows of."""
    game = script.game
    with within("from_here"):
        game.rounds_before = form.rounds_before
        script.resumed = form.rounds_before > 0 or form.up is not None
        _repeat_triggers(form, plan, script)
        with within("gone"):
            for name in form.gone:
                script.set_present(look_up(FEATURE, name, plan.features), False)
        own_part()
        _set_statuses(form, plan, game)
        if form.up:
            _name_who_is_up(form, plan, script, new_orders)
        check_both_sides_stand(game)
        game.rounds += 1  # so that conditions read the number of the round that is about to open
        for state in script.triggers:
            script.catch_up(state)
        game.rounds -= 1
        for name, numbers in plan.numbers.items():
            if all(script.triggers[number].is_spent() for number in numbers):
                del script.counts[name]  # so that no report says that it never fires


def place_characters(
    positions: Mapping[str, AnyPositionForm],
    plan: ScriptPlan,
    game: Game,
    set_the_rest: Callable[[Any, Any], None],
) -> None:
    """Puts each in its zone. `set_the_rest` takes the character and its position."""
    for name, position in positions.items():
        with within("characters"):
            found = plan.cast.find([name])
        for index in found:
            with within("characters", name):
                if position.zone:
                    game.actors[index].zone = plan.zone_for(index, position.zone)
                set_the_rest(game.actors[index], position)


def _repeat_triggers(form: FromHereForm, plan: ScriptPlan, script: Script) -> None:
    with within("fired"):
        for name in form.fired:
            for number in look_up("trigger", name, plan.numbers):
                script.count_as_fired(script.triggers[number])
    with within("ticked"):
        for name, ticks in form.ticked.items():
            for number in look_up("countdown", name, plan.numbers):
                state = script.triggers[number]
                if state.fired or ticks >= state.trigger.boxes:
                    problem = f"it has {state.trigger.boxes} boxes, and one must be left."
                    raise InputError(f"{problem} List a full countdown only under fired.", name)
                state.ticks = ticks


def _set_statuses(form: FromHereForm, plan: ScriptPlan, game: Game) -> None:
    seen: set[int] = set()
    for key, status in [("arrived", STANDING), ("out", TAKEN_OUT), ("gave_up", CONCEDED)]:
        with within(key):
            for index in plan.cast.find(getattr(form, key)):
                actor = game.actors[index]
                if status != STANDING:
                    if index in seen:
                        raise InputError(f"{actor.name} is also listed under out. Keep one.")
                    seen.add(index)
                    actor.leave(status)
                elif actor.status == ABSENT:
                    actor.status = STANDING
    count_heads(game)


def _name_who_is_up(
    form: FromHereForm, plan: ScriptPlan, script: Script, new_orders: Callable[[Any], Orders]
) -> None:
    assert form.up is not None
    with within("up"):
        script.up = plan.cast.one(form.up)
        actor = script.game.actors[script.up]
        if not actor.standing or script.up in script.acted:
            raise InputError(f"{actor.name} has no turn to take. Name somebody who is yet to act.")
    if form.first_move:
        orders = actor.orders = actor.orders or new_orders(actor)
        with within("first_move"):
            orders.first_action = orders.turn.action_named(form.first_move.do)
        orders.first_target = form.first_move.target or ""
        script.first_move_due = True
        script.count_of(FIRST_MOVE)
