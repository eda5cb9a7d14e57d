"""House rules in Python: the class that a user extends, and what its methods are shown.

`autoplay.sdk` imports this module while the games load, so it must not import the registry.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import index as whole_number
from typing import Any, ClassVar

from autoplay.engine.actors import SIDES, Actor
from autoplay.engine.dice import chance, uniform_die
from autoplay.engine.errors import AutoplayError, HookError, where_it_failed
from autoplay.engine.game import Game
from autoplay.engine.house_rules import EVENT, HIT_TAKEN, LARGEST_BONUS, ROLL, tell_bonus
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import CHARACTER
from autoplay.games.plugin.saving import Saved
from autoplay.players.views import View

HOOKS = ("setup", "begin_round", "end_round", "begin_turn", "before_roll", "after_roll", "on_hit")


class Participant:
    """A character, with the facts of conditions as attributes. It can be a key in a dict."""

    __slots__ = ("_actor", "_view")

    def __init__(self, actor: Actor, seen_by: Actor | None = None) -> None:
        facts = actor.scene().vocabulary.subjects[CHARACTER].facts
        self._actor = actor
        self._view = View(seen_by or actor, actor, facts)

    @property
    def side(self) -> str:
        """Either "party" or "foes"."""
        return SIDES[self._actor.side]

    @property
    def standing(self) -> bool:
        return self._actor.standing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._view, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Participant) and self._actor is other._actor

    def __hash__(self) -> int:
        return self._actor.index

    def __repr__(self) -> str:
        return f"<{self._actor.name}>"


@dataclass(frozen=True)
class Roll:
    me: Participant
    opponent: Participant | None  # None against a difficulty
    action: str
    skill: str
    dice: int | None = None  # what the dice alone show, once they are rolled


@dataclass(frozen=True)
class Hit:
    attacker: Participant | None  # None if the harm comes from no other character
    victim: Participant
    size: int


@dataclass(frozen=True)
class Turn:
    me: Participant
    _harm: list[int] = field(default_factory=list, repr=False)

    def hurt(self, amount: int) -> None:
        """Deals `me` a hit of this size, once the hook has returned. Nothing modifies it."""
        self._harm.append(min(max(whole_number(amount), 0), LARGEST_BONUS))


class Hooks(Saved):
    """A house rule. Override any of the hooks; each scene of each run starts from `setup`."""

    __slots__ = ("_game", "characters")

    extends: ClassVar[str | None] = None
    """The rules that it is laid over: a name or a TOML file. By default, the scenario's."""
    title: ClassVar[str | None] = None

    def __init__(self, game: Game) -> None:
        self._game = game
        self.characters = tuple(Participant(actor) for actor in game.actors)

    def setup(self) -> None:
        """Gives it its state, such as `self.momentum = 0`. Roll no dice."""

    def begin_round(self) -> None:
        """Before anybody acts."""

    def end_round(self) -> None:
        """After everybody has acted, unless the scene is over."""

    def begin_turn(self, turn: Turn) -> None:
        """Before `turn.me` acts."""

    def before_roll(self, roll: Roll) -> int | None:
        """Returns what to add to the roll, if anything."""
        return None

    def after_roll(self, roll: Roll) -> int | None:
        """The same, with `roll.dice` known and before any invoke."""
        return None

    def on_hit(self, hit: Hit) -> int | None:
        """Returns what to add to the hit, if anything."""
        return None

    @property
    def round(self) -> int:
        """From 1."""
        return self._game.round_number()

    def roll(self, sides: int, count: int = 1) -> int:
        """The total of `count` dice, each showing 1 to `sides`. Never use `random` instead."""
        game, die = self._game, uniform_die(sides)
        return sum(game.dice.roll(die, game.dice_rng) + 1 for _ in range(count))

    def chance(self, percent: int) -> bool:
        """True that often."""
        return self._game.dice.happens(chance(percent), self._game.dice_rng)

    def tell(self, sentence: str) -> None:
        """Adds a line to the story that `autoplay play` shows."""
        self._game.log_event(EVENT, None, None, 0, str(sentence))


class HookCaller:
    """Stands between the engine's `HouseRules` and one game's `Hooks`."""

    def __init__(self, kind: type[Hooks], name: str, game: Game) -> None:
        self._name, self._game = name, game
        self._own = {hook for hook in HOOKS if getattr(kind, hook) is not getattr(Hooks, hook)}
        self._hooks = kind(game)
        self._guarded(self._hooks.setup)
        self._state = list(vars(self._hooks))

    def has(self, hook: str) -> bool:
        return hook in self._own

    def call(self, hook: str, *shown: object) -> int:
        if hook not in self._own:
            return 0
        answer = self._guarded(lambda: getattr(self._hooks, hook)(*shown))
        if len(vars(self._hooks)) != len(self._state):
            self.serialize(StateCodec())  # refuses state that would leak into the next run
        if answer is None:
            return 0
        if hook not in ("before_roll", "after_roll", "on_hit"):
            raise HookError(self._name, f"{hook}() returned {answer!r:.60}. Return nothing.")
        if not isinstance(answer, int) or abs(answer) > LARGEST_BONUS:
            remedy = f"Return None, or a whole number within {LARGEST_BONUS:,} of 0."
            raise HookError(self._name, f"{hook}() returned {answer!r:.60}. {remedy}")
        return int(answer)

    def before_roll(self, me: Actor, opponent: Actor | None, action: str, skill: str) -> int:
        return self._roll("before_roll", me, opponent, action, skill, None)

    def after_roll(
        self, me: Actor, opponent: Actor | None, action: str, skill: str, dice: int
    ) -> int:
        return self._roll("after_roll", me, opponent, action, skill, dice)

    def on_hit(self, by: Actor | None, victim: Actor, size: int) -> int:
        if not self.has("on_hit"):
            return 0
        hit = Hit(Participant(by) if by else None, Participant(victim, by), size)
        return self._told(self.call("on_hit", hit), victim, by, HIT_TAKEN)

    def begin_turn(self, me: Actor) -> int:
        turn = Turn(self._hooks.characters[me.index])
        self.call("begin_turn", turn)
        return sum(turn._harm)

    def serialize(self, codec: StateCodec) -> None:
        try:
            self._hooks._serialize_attributes(codec, self._state, self._hooks.characters)
        except (AutoplayError, OverflowError) as error:
            raise HookError(self._name, str(error)) from error

    def _roll(
        self,
        hook: str,
        me: Actor,
        opponent: Actor | None,
        action: str,
        skill: str,
        dice: int | None,
    ) -> int:
        if not self.has(hook):
            return 0
        rival = Participant(opponent, me) if opponent else None
        roll = Roll(Participant(me), rival, action, skill, dice)
        return self._told(self.call(hook, roll), me, opponent, ROLL)

    def _told(self, bonus: int, me: Actor, opponent: Actor | None, number: int) -> int:
        if bonus and self._game.log is not None:
            tell_bonus(self._name, me, opponent, number, bonus)
        return bonus

    def _guarded(self, hook: Callable[[], object]) -> object:
        try:
            return hook()
        except (Exception, SystemExit) as error:
            raise HookError(self._name, where_it_failed(error)) from error
