"""The two classes that a plug-in may subclass: a character in play, and the scene around it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from autoplay.engine.actors import FLED, FOES, PARTY, SIDES, TAKEN_OUT, Side
from autoplay.engine.dice import chance, uniform_die
from autoplay.engine.errors import AutoplayError, unknown
from autoplay.engine.game import BOTH_DOWN, FAILED, FOES_BEATEN, OBJECTIVE_MET, Game
from autoplay.engine.names import fold, look_up
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Vocabulary
from autoplay.engine.zones import FAR, ZoneMap
from autoplay.games.base_forms import Settings, starting_zone
from autoplay.games.plugin.adapters import ActorAdapter, GameAdapter
from autoplay.games.plugin.forms import ScenarioForm, Sheet
from autoplay.games.plugin.saving import Saved

Outcome = Literal["win", "loss", "draw"]
TALLIES = ("turns", "health", "health_lost", "badly_hurt", "damage_dealt")


class Character(Saved):
    """One character in play. Every attribute that `setup` gives it is saved and restored."""

    __slots__ = ("_actor", "_tallies", "scene", "sheet")

    def __init__(self, name: str, side: int, sheet: Sheet, scene: "Scene") -> None:
        self.sheet: Any = sheet
        self.scene: Any = scene
        self.health = sheet.health
        self._actor = ActorAdapter(name, side, scene._game, self)
        self._tallies: Counter[str] = Counter()

    def setup(self) -> None:
        """Override it to add state, such as `self.arrows = self.sheet.arrows`. Roll no dice."""

    def harm(self) -> float:
        """How hurt it is, from 0 to 1. From a half, reports call it badly hurt."""
        return 1 - min(max(self.health / int(self.sheet.health), 0), 1)

    @property
    def name(self) -> str:
        return self._actor.name

    @property
    def side(self) -> str:
        """Either "party" or "foes"."""
        return SIDES[self._actor.side]

    @property
    def standing(self) -> bool:
        return self._actor.standing

    @property
    def allies(self) -> list[Any]:
        """The others of its side who stand, in the order listed."""
        return [each for each in _standing(self._actor.allies) if each is not self]

    @property
    def enemies(self) -> list[Any]:
        """Those of the other side who stand, in the order listed."""
        return _standing(self._actor.enemies)

    def skill(self, name: str) -> int:
        look_up("skill", name, dict.fromkeys(self.scene._setup.skills))
        return sum(rank for key, rank in self.sheet.skills.items() if fold(key) == fold(name))

    def roll(self, sides: int, count: int = 1, *, modified: bool = True) -> int:
        """The total of `count` dice, each showing 1 to `sides`. Never use `random` instead.

        House rules add to the first roll that the actor makes in an action, and to the first that
        its target makes, passing over any that is not `modified`.
        """
        actor, house, die = self._actor, self._actor.game.house_rules, uniform_die(sides)
        total = sum(actor.game.dice.roll(die, actor.dice_rng) + 1 for _ in range(count))
        if house is None or actor.due_roll is None or not modified:
            return total
        (action, opponent), actor.due_roll = actor.due_roll, None
        bonus = house.before_roll(actor, opponent, action, "", 0)
        return total + bonus + house.after_roll(actor, opponent, action, "", total)

    def chance(self, percent: int) -> bool:
        """True that often."""
        return self._actor.game.dice.happens(chance(percent), self._actor.dice_rng)

    def decide(self, decision: str, opponent: "Character | None" = None) -> str:
        """Asks its strategy, performs the action chosen, and returns that action's name."""
        game = self._actor.game
        asked = look_up("decision", decision, {d.name: d for d in game.vocabulary.decisions})
        if asked.context and opponent is None:
            raise AutoplayError(f'the decision "{decision}" needs an opponent')
        self._actor.opponent = opponent._actor if opponent else None
        return game.decide(asked, self._actor).action.name

    def hurt(self, target: "Character", damage: int) -> None:
        """Takes `damage` off the target's health, and takes it out at 0."""
        if house := self._actor.game.house_rules:
            damage = house.hit(self._actor, target._actor, damage)
        lost = target._lose_health(damage, self._actor)
        if target is not self:
            self.count("damage_dealt", lost)

    def lose_health(self, damage: int) -> None:
        """Damage that nobody deals, as of a fire or a fall. No house rule modifies it."""
        self._lose_health(damage, None)

    def take_out(self) -> None:
        self._leave(TAKEN_OUT, "is taken out")

    def flee(self) -> None:
        self._leave(FLED, "flees")

    def distance_to(self, other: "Character") -> int:
        """In links of the scenario's map."""
        return int(self.scene._routes.between(self._actor.zone, other._actor.zone).distance)

    def step_toward(self, other: "Character") -> None:
        """Moves one zone along a shortest path."""
        if 0 < self.distance_to(other) < FAR:
            self._actor.zone = self.scene._routes.between(self._actor.zone, other._actor.zone).walk
            self.tell(f"{self.name} moves to {self.scene._setup.zone_map.zones[self._actor.zone]}.")

    def tell(self, sentence: str) -> None:
        """Adds a line to the story that `autoplay play` shows."""
        self._actor.game.log_event("note", self._actor, None, 0, sentence)

    def count(self, tally: str, amount: int = 1) -> None:
        """Adds to one of the game's `tallies`, which are columns in the results."""
        if tally not in self.scene._setup.tallies:
            raise AutoplayError(unknown("tally", tally, self.scene._setup.tallies))
        self._tallies[tally] += amount

    def _tally(self, name: str) -> int:
        derived = {
            "health": self.sheet.health,
            "health_lost": self.sheet.health - self.health,
            "badly_hurt": self.harm() >= 0.5,
        }
        return int(derived.get(name, self._tallies[name]))

    def _lose_health(self, damage: int, by: ActorAdapter | None) -> int:
        lost = max(min(damage, self.health), 0)
        self.health -= lost
        told = f"{self.name} loses {lost} health, leaving {self.health}."
        self._actor.game.log_event("damage", by, self._actor, lost, told)
        if self.health <= 0 and self.standing:
            self.take_out()
        return lost

    def _leave(self, status: int, words: str) -> None:
        self._actor.status = status
        self._actor.allies.count_heads()
        self.tell(f"{self.name} {words}.")


def _standing(side: Side[Any]) -> list[Any]:
    return [actor.character for actor in side.members if actor.standing]


class Scene(Saved):
    """The course of play. Every attribute that `setup` gives it is saved and restored."""

    __slots__ = ("_game", "_names", "_routes", "_setup", "_sides", "characters", "form", "settings")

    def __init__(self, setup: "SceneSetup") -> None:
        self.settings: Any = setup.settings
        self.form: Any = setup.form
        self.characters: list[Any] = []
        self._setup = setup
        self._routes = setup.zone_map.routes(0)
        self._sides: list[Side[Any]] = [Side(), Side()]
        self._game = GameAdapter(setup)
        self._game.attach(self)
        for side, sheets in enumerate(setup.form.sides()):
            for sheet in sheets:
                for name in sheet.copy_names():
                    self._add(setup.character(name, side, sheet, self))
        for each in (*self.characters, self):
            each.setup()
        self._names = [list(vars(each)) for each in (*self.characters, self)]

    def setup(self) -> None:
        """Override it to add state, such as `self.alarm = 0`. Roll no dice."""

    def begin_round(self) -> None:
        """Override it to do something before anybody acts."""

    def turn_order(self) -> Iterable[Any]:
        """Who acts in this round: by default the party, then the foes. The fallen are skipped."""
        return self.characters

    def take_turn(self, me: Any) -> None:
        me.decide("turn")

    def end_round(self) -> None:
        """Override it to do something after everybody has acted."""

    def outcome(self) -> Outcome | None:
        """The party's, or None to play on. By default a side loses once none of it stands."""
        if self.party and self.foes:
            return None
        return "win" if self.party else "loss" if self.foes else "draw"

    def audit(self) -> Iterable[str]:
        """What is wrong with the state, if anything. `check_game` asks after every step."""
        return ()

    @property
    def round(self) -> int:
        """From 1."""
        return self._game.round_number()

    @property
    def party(self) -> list[Any]:
        """Those who stand."""
        return _standing(self._sides[PARTY])

    @property
    def foes(self) -> list[Any]:
        """Those who stand."""
        return _standing(self._sides[FOES])

    def _add(self, character: Character) -> None:
        actor = character._actor
        actor.zone = starting_zone(self._setup.zone_map, character.sheet)
        actor.take_sides(self._sides[actor.side], self._sides[1 - actor.side])
        self._game.add_actor(actor)
        actor.allies.members.append(actor)
        actor.allies.count_heads()
        self.characters.append(character)

    def _end_if_decided(self) -> None:
        outcome = self.outcome()
        if outcome == "loss" and not self.party:
            self._game.lose()
        elif outcome is not None:
            won = OBJECTIVE_MET if self.foes or not self.form.foes else FOES_BEATEN
            endings = {"win": won, "loss": FAILED, "draw": BOTH_DOWN}
            self._game.end(look_up("outcome", outcome, endings))

    def _serialize(self, codec: StateCodec) -> None:
        for each, names in zip((*self.characters, self), self._names, strict=True):
            each._serialize_attributes(codec, names, self.characters)
        for side in self._sides:
            side.count_heads()


@dataclass(frozen=True)
class SceneSetup:
    """All that stays the same from one run of a scenario to the next."""

    scene: type[Scene]
    character: type[Character]
    vocabulary: Vocabulary
    skills: tuple[str, ...]
    tallies: tuple[str, ...]
    form: ScenarioForm
    settings: Settings
    zone_map: ZoneMap

    def new_game(self) -> Game:
        return self.scene(self)._game
