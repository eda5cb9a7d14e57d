"""How the rules put a choice to a strategy: the action first, then its target."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from autoplay.engine.names import look_up

if TYPE_CHECKING:
    from autoplay.engine.actors import Actor

Me = TypeVar("Me")
Target = TypeVar("Target")


class Action(Generic[Me, Target]):
    """One thing that a character may choose: when it is legal, and what it does."""

    name: str = ""
    about: str = ""
    aims_at: str = ""  # the subject that describes its targets; without one it aims at oneself
    free: bool = False  # the same decision is asked again afterwards
    gives_up: bool = False
    idle: bool = False  # always legal, and does nothing

    def targets(self, me: Me) -> list[Target]:
        """The candidates, in a fixed order. `allows` has the last word on each."""
        raise NotImplementedError

    def allows(self, me: Me, target: Target) -> bool:
        return True

    def perform(self, me: Me, target: Target) -> None:
        """Does nothing where the rule that asked only needs to know the answer."""


@final
class Option:
    """An action with its target."""

    def __init__(self, action: Action[Any, Any], target: object) -> None:
        self.action: Final = action
        self.target = target


@final
class Decision:
    """A kind of choice. Without a strategy's answer, the first legal fallback is taken."""

    def __init__(
        self,
        name: str,
        about: str,
        actions: list[Action[Any, Any]],
        fallbacks: list[Action[Any, Any]],
        context: tuple[str, ...] = (),
    ) -> None:
        self.name: Final = name
        self.about: Final = about
        self.actions: Final = actions + fallbacks
        self.fallbacks: Final = fallbacks
        self._fallbacks: Final = vec[Option]([Option(action, None) for action in fallbacks])
        self.context: Final = context  # the groups of facts that make sense only here
        self.between_scenes = False  # in an adventure, where nothing can be imagined ahead
        self.index: i64 = 0  # its place in the vocabulary that lists it
        self.bit: i64 = 0
        self._by_name: Final = {action.name: action for action in self.actions}

    def action_named(self, name: str) -> Action[Any, Any]:
        return self._by_name.get(name) or look_up("action", name, self._by_name)

    def options(self, me: Actor) -> list[Option]:
        return [option for action in self.actions for option in legal_options(action, me)]

    def fallback_option(self, me: Actor) -> Option:
        """The option that `fall_back` would take."""
        for action in self.fallbacks:
            options = legal_options(action, me)
            if options:
                return options[0]
        raise AssertionError(f"the rules left {me.name} no answer to {self.name}")

    def fall_back(self, me: Actor) -> Option:
        """Performs the first legal fallback, and returns it. An idle one has no target."""
        for untargeted in self._fallbacks:
            action = untargeted.action
            if action.idle:
                return untargeted
            for target in action.targets(me):
                if action.allows(me, target):
                    action.perform(me, target)
                    return Option(action, target)
        raise AssertionError(f"the rules left {me.name} no answer to {self.name}")


def legal_options(action: Action[Any, Any], me: Actor) -> list[Option]:
    return [Option(action, target) for target in action.targets(me) if action.allows(me, target)]


@mypyc_attr(allow_interpreted_subclasses=True)
class Player:
    """A strategy as the rules see it. What it does not answer goes to the one that it extends."""

    def __init__(self, name: str, parent: Player | None = None) -> None:
        self.name: Final = name
        self.parent: Final = parent

    def lineage(self) -> list[Player]:
        return [self] if self.parent is None else [self, *self.parent.lineage()]

    def prepare(self, decision: Decision, me: Actor) -> bool:
        """Gets ready to decide this for `me`. False means it never will, and is not to be asked."""
        return self.parent is not None and self.parent.prepare(decision, me)

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        return None if self.parent is None else self.parent.choose(decision, me)

    def looks_ahead(self) -> bool:
        """Whether it needs the game to keep a journal."""
        return self.parent is not None and self.parent.looks_ahead()

    def begin_run(self) -> None:
        """Forgets the previous run."""
        if self.parent is not None:
            self.parent.begin_run()

    def memory(self) -> str:
        """Changes whenever it keeps something from one decision for the next."""
        return "" if self.parent is None else self.parent.memory()
