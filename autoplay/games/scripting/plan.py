"""Checks a scene's triggers, orders and scenery, and sets them up in each new game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from autoplay.engine import named_facts, triggers
from autoplay.engine.actors import ABSENT, CONCEDED, FLED, SIDES, Actor
from autoplay.engine.dice import chance
from autoplay.engine.errors import InputError, within
from autoplay.engine.expressions import Expression, Number
from autoplay.engine.game import FAILED, OBJECTIVE_MET, OUT_OF_TIME, Game
from autoplay.engine.names import fold, look_up
from autoplay.engine.orders import Orders
from autoplay.engine.script import Script
from autoplay.engine.triggers import NOBODY, Effect, Feature, Scenery, Trigger
from autoplay.engine.vocabulary import Vocabulary
from autoplay.engine.zones import ZoneMap
from autoplay.files.toml import Table
from autoplay.games.base_forms import check_reachable, starting_zone, zone_number
from autoplay.games.scripting.forms import OrdersForm, SceneryForm, TriggerForm
from autoplay.games.scripting.names import ME, Cast, SceneParser
from autoplay.games.scripting.phases import Phases, checked_change

FEATURE = "aspect, obstacle, hazard or scenery"


@dataclass(frozen=True)
class ScriptContext:
    """What a game says of one scene."""

    vocabulary: Vocabulary
    skills: Sequence[str]
    zone_map: ZoneMap
    cast: Cast
    features: Sequence[str]  # the names of what can be added or removed, apart from scenery
    changeable: Sequence[str]  # the keys of a sheet that a trigger can change
    lacks: Sequence[str] = ()  # the effects that mean nothing in this game
    summoned: Sequence[int] = ()  # those who wait for a stunt to bring them in


class _Written(NamedTuple):
    form: TriggerForm
    owner: int
    place: tuple[str, ...]


@dataclass
class _Orders:
    zone: int = NOBODY
    quarries: list[int] = field(default_factory=list)
    wards: list[int] = field(default_factory=list)


def is_scripted(cast: Cast, *parts: object) -> bool:
    """Whether a scene needs a script. `parts` are its triggers, scenery and the like."""
    return any(parts) or any(each.orders or isinstance(each.arrives, str) for each in cast.entries)


class ScriptPlan:
    def __init__(
        self,
        context: ScriptContext,
        own: Sequence[TriggerForm],
        from_rules: Sequence[TriggerForm],
        scenery: Sequence[SceneryForm],
    ) -> None:
        self.context, self.cast = context, context.cast
        spellings = {fold(name): name for name in [*context.features, *(s.name for s in scenery)]}
        self.features = {name: number for number, name in enumerate(spellings.values())}
        self._scenery = [self._piece(form) for form in scenery]
        self._orders = {
            index: self._orders_of(index, entry.orders)
            for index, entry in enumerate(self.cast.entries)
            if entry.orders
        }
        self._written = list(self._expanded(own, from_rules))
        self.numbers: dict[str, list[int]] = {}  # of the triggers that go by each name
        for number, written in enumerate(self._written):
            self.numbers.setdefault(written.form.name, []).append(number)
        self._changes: list[tuple[int, Table]] = []
        self._present_at_first: dict[int, bool] = {}
        self._on_call = set(context.summoned)
        self.triggers = [self._trigger(each) for each in self._written]
        self._check_countdowns()
        self.phases: dict[int, Phases[Any]] = {}
        self._next_phase = self._work_out_phases()

    def install(
        self,
        script: Script,
        features_named: Callable[[str], list[Feature]],
        new_orders: Callable[[Any], Orders],
    ) -> None:
        """Brings a new game to the start of the scene. `features_named` takes a folded name."""
        game = script.game
        game.script = script
        for trigger in self.triggers:
            script.add_trigger(trigger)
        for name, *details in self._scenery:
            script.scenery.append(Scenery(name, *details))
            script.count_of(name)
        for name, number in self.features.items():
            pieces = [piece for piece in script.scenery if fold(piece.name) == fold(name)]
            script.feature_names.append(name)
            script.features.append([*features_named(fold(name)), *pieces])
            if not self._present_at_first.get(number, True):
                script.set_present(number, False)
        script.next_phase = self._next_phase
        for index in self.phases:
            game.actors[index].changeable = True
            script.changing.append(game.actors[index])
        for index in self._on_call:
            game.actors[index].status, game.actors[index].on_call = ABSENT, True
        for index, written in self._orders.items():
            orders = game.actors[index].orders = new_orders(game.actors[index])
            orders.zone = written.zone
            orders.quarries = [game.actors[each] for each in written.quarries]
            orders.wards = [game.actors[each] for each in written.wards]
        count_heads(game)

    # Scenery and orders

    def _piece(self, form: SceneryForm) -> tuple[str, int, int, int]:
        zone_map = self.context.zone_map
        with within("scenery", form.name):
            if form.zone is None and len(zone_map.zones) > 1:
                raise InputError("say which zone it is in. Add zone.")
            zone = zone_number(zone_map, form.zone) if form.zone else 0
        return form.name, zone, form.weapon, SIDES.index(form.used_by) if form.used_by else NOBODY

    def _orders_of(self, index: int, form: OrdersForm) -> _Orders:
        cast, orders = self.cast, _Orders()

        def on_side(key: str, names: list[str], side: int, problem: str) -> list[int]:
            with within(key):
                found = [each for each in cast.find(names, index) if each != index]
                if names and (not found or any(cast.sides[each] != side for each in found)):
                    raise InputError(problem)
                return found

        with within(*self._place_of(index), "orders"):
            if form.hold:
                with within("hold"):
                    orders.zone = self.zone_for(index, form.hold)
            side = cast.sides[index]
            orders.quarries = on_side("go_for", form.go_for, 1 - side, "name only its enemies")
            orders.wards = on_side("guard", form.guard, side, "name only others of its own side")
        return orders

    def zone_for(self, index: int, name: str) -> int:
        """The number of a zone that this character can get to."""
        zone_map = self.context.zone_map
        zone = zone_number(zone_map, name)
        check_reachable(zone_map, starting_zone(zone_map, self.cast.entries[index]), zone, name)
        return zone

    def _place_of(self, index: int) -> tuple[str, str]:
        return SIDES[self.cast.sides[index]], self.cast.entries[index].name

    # Triggers

    def _expanded(
        self, own: Sequence[TriggerForm], from_rules: Sequence[TriggerForm]
    ) -> Iterator[_Written]:
        """With those that a sheet's `arrives` and `give_up_when` stand for."""
        seen: set[str] = set()
        for table, forms in [("triggers", own), ("the rules' triggers", from_rules)]:
            for form in forms:
                with within(table, form.name):
                    if fold(form.name) in seen:
                        raise InputError("another trigger has this name. Rename one.")
                    seen.add(fold(form.name))
                    owners = self.cast.find(form.for_each) or [NOBODY]
                yield from (_Written(form, owner, (table, form.name)) for owner in owners)
        for index, entry in enumerate(self.cast.entries):
            place = self._place_of(index)
            if isinstance(entry.arrives, str) and self.cast.named[entry.name][0] == index:
                name = f"Arrival of {entry.name}"
                form = TriggerForm(name=name, when=entry.arrives, bring_in=[entry.name])
                yield _Written(form, NOBODY, (*place, "arrives"))
            if entry.orders and entry.orders.give_up_when:
                name = f"Surrender of {entry.name}"
                form = TriggerForm(name=name, when=entry.orders.give_up_when, concede=[ME])
                yield _Written(form, index, (*place, "orders", "give_up_when"))

    def _namesakes(self, name: str, owner: int) -> list[int]:
        """Of a trigger that each character has, a character means its own."""
        numbers = self.numbers[name]
        return [n for n in numbers if self._written[n].owner == owner] or numbers

    def _countdowns(self) -> dict[str, str]:
        return {each.form.name: each.form.name for each in self._written if each.form.countdown}

    def _parser(self, owner: int) -> SceneParser:
        things: dict[tuple[str, str], Expression] = {}
        for name in self.numbers:
            things[name, "fired"] = named_facts.HasFired(self._namesakes(name, owner))
        for name in self._countdowns():
            things[name, "left"] = named_facts.BoxesLeft(self._namesakes(name, owner)[0])
        for name, number in self.features.items():
            things[name, "present"] = named_facts.IsPresent(number)
        context = self.context
        return SceneParser(
            context.vocabulary, context.skills, context.zone_map, self.cast, owner, things
        )

    def _trigger(self, written: _Written) -> Trigger:
        form, owner, place = written
        parser = self._parser(owner)
        repeat = triggers.EACH_TIME if form.repeat == "each time" else triggers.ONCE
        with within(*place):
            for key in self.context.lacks:
                if getattr(form, key):
                    raise InputError("this game has no such thing. Remove it.", key)
            when = parser.expression(form.when) if form.when else Number(float(form.each_round))
            return Trigger(
                name=form.name,
                owner=owner,
                outlasts_owner=parser.asks_if_out,
                when=when,
                repeat=triggers.EACH_ROUND if form.each_round else repeat,
                chance=chance(int(form.chance.removesuffix("%"))),
                boxes=form.countdown or 0,
                effects=[
                    *self._on_characters(form, owner, parser),
                    *self._on_the_scene(form, owner, parser),
                ],
                steady=bool(form.countdown and form.each_round and form.chance == "100%")
                and not (form.when or form.for_each),
            )

    def _on_characters(self, form: TriggerForm, owner: int, parser: SceneParser) -> list[Effect]:
        def subjects(key: str) -> Iterator[tuple[int, Any]]:
            given = getattr(form, key)
            for name, value in (given if isinstance(given, dict) else dict.fromkeys(given)).items():
                with within(key):
                    found = self.cast.find([name], owner)
                yield from ((index, value) for index in found)

        effects = []
        for index, _ in subjects("bring_in"):
            if self.cast.entries[index].arrival_round == 1:
                self._on_call.add(index)
            effects.append(Effect(triggers.BRING_IN, index))
        for index, change in subjects("change"):
            effects.append(Effect(triggers.CHANGE, index, len(self._changes)))
            with within("change", self.cast.names[index]):
                self._changes.append((index, checked_change(change, self.context.changeable)))
        for index, zone in subjects("move"):
            with within("move"):
                effects.append(Effect(triggers.MOVE, index, self.zone_for(index, zone)))
        amounts = {"heal": triggers.HEAL, "hit": triggers.HIT, "fate_points": triggers.POINTS}
        for key, kind in amounts.items():
            for index, amount in subjects(key):
                with within(key):
                    effects.append(Effect(kind, index, 0, _positive(parser.expression(amount))))
        for key, status in [("flee", FLED), ("concede", CONCEDED)]:
            effects += [Effect(triggers.GIVE_UP, index, status) for index, _ in subjects(key)]
        return effects

    def _on_the_scene(self, form: TriggerForm, owner: int, parser: SceneParser) -> list[Effect]:
        effects = []
        added = [*form.add, *(aspect.name for aspect in form.add_aspect)]
        for key, names in [("add", added), ("remove", form.remove)]:
            for name in names:
                with within(key):
                    number = look_up(FEATURE, name, self.features, "Write it in the scenario too.")
                self._present_at_first.setdefault(number, key == "remove")
                effects.append(Effect(triggers.ADD if key == "add" else triggers.REMOVE, number))
        for name, boxes in form.tick.items():
            with within("tick"):
                remedy = "A countdown is a trigger with a key such as countdown = 4."
                found = look_up("countdown", name, self._countdowns(), remedy)
                amount = parser.expression(boxes)
            effects += [Effect(triggers.TICK, n, 0, amount) for n in self._namesakes(found, owner)]
        if form.ends:
            loss = OUT_OF_TIME if form.countdown else FAILED
            effects.append(Effect(triggers.END, 0, OBJECTIVE_MET if form.ends == "win" else loss))
        return effects

    def _check_countdowns(self) -> None:
        effects = [effect for trigger in self.triggers for effect in trigger.effects]
        ticked = {effect.subject for effect in effects if effect.kind == triggers.TICK}
        for number, (form, _, place) in enumerate(self._written):
            own_ticks = int(bool(form.when)) if form.repeat == "once" else form.countdown
            if form.countdown and number not in ticked and (own_ticks or 0) < form.countdown:
                remedy = 'Add repeat = "each round", or tick it from another trigger.'
                raise InputError(f"this countdown can never fill. {remedy}", *place)

    def _work_out_phases(self) -> list[list[int]]:
        following: list[list[int]] = [[] for _ in self._changes]
        for index in dict.fromkeys(index for index, _ in self._changes):
            numbers = [n for n, (subject, _) in enumerate(self._changes) if subject == index]
            with within("triggers", "change", self.cast.names[index]):
                changes = [self._changes[number][1] for number in numbers]
                self.phases[index] = Phases(self.cast.entries[index], changes)
            for number, row in zip(numbers, self.phases[index].following, strict=True):
                following[number] = row
        return following


def _positive(amount: Expression) -> Expression:
    if isinstance(amount, Number) and amount.number < 1:
        raise InputError("the amount should be 1 or more")
    return amount


def count_heads(game: Game) -> None:
    for actor in game.actors:
        actor.allies.count_heads()


def check_both_sides_stand(game: Game, *place: str) -> None:
    first: Actor = game.actors[0]
    for name, side in zip(SIDES, [first.allies, first.enemies], strict=True):
        if side.standing + side.absent == 0:
            raise InputError(f"none of the {name} is there as the scene opens", *place)
