"""What a Python strategy is shown: the facts of conditions, and nothing that it can change."""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import Any, Final, TypeVar, final

from autoplay.engine import decisions
from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision, legal_options
from autoplay.engine.dice import chance, uniform_die
from autoplay.engine.errors import unknown
from autoplay.engine.names import fold
from autoplay.engine.vocabulary import CHARACTER, OPPONENT, Fact

Item = TypeVar("Item")


@final
class View:
    """Facts as attributes, such as `view.toughness`. Views of the same thing are equal."""

    __slots__ = ("_facts", "_it", "_me")  # so that assigning to a fact fails, compiled or not

    def __init__(self, me: Actor, it: Any, facts: dict[str, Fact[Any, Any]]) -> None:
        self._me: Final = me
        self._it: Final = it
        self._facts: Final = facts

    @property
    def name(self) -> str:
        name: str = self._it.name
        return name

    def skill(self, name: str) -> int:
        known = self._me.scene().skill_names()
        if fold(name) not in [fold(skill) for skill in known]:
            raise ValueError(unknown("skill", name, known))
        rank: int = self._it.skill_named(fold(name))
        return rank

    def __getattr__(self, name: str) -> Any:
        fact = self._facts.get(name)
        if fact is None:
            raise AttributeError(unknown("fact", name, self._facts))
        return int(fact.read(self._me, self._it))

    def __dir__(self) -> list[str]:
        return ["name", "skill", *self._facts]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._it is other._it

    def __hash__(self) -> int:
        return id(self._it)

    def __repr__(self) -> str:
        return f"<{self.name}>"


@final
class Option:
    """A legal answer: return it from the hook that was given its `Choice`."""

    def __init__(self, choice: "Choice", option: decisions.Option) -> None:
        self._choice: Final = choice
        self._option: Final = option

    @property
    def action(self) -> str:
        return self._option.action.name

    @property
    def gives_up(self) -> bool:
        return self._option.action.gives_up

    @property
    def target(self) -> View:
        return self._choice._view(self._option.target, self._option.action.aims_at or CHARACTER)

    def __repr__(self) -> str:
        return f"<{self.action}: {self.target.name}>"


@final
class Choice:
    """One decision. `choice.roll.margin`, `choice.round` and the like read as in a condition."""

    def __init__(self, decision: Decision, me: Actor) -> None:
        self._decision: Final = decision
        self._me: Final = me

    @property
    def kind(self) -> str:
        return self._decision.name

    @property
    def me(self) -> View:
        return self._view(self._me, CHARACTER)

    @property
    def opponent(self) -> View | None:
        return (
            self._view(self._me.opponent, CHARACTER) if OPPONENT in self._decision.context else None
        )

    @property
    def characters(self) -> list[View]:
        """Everyone who stands, on both sides, in the order listed."""
        return [self._view(each, CHARACTER) for each in self._me.scene().actors if each.standing]

    def options(self, action: str = "") -> list[Option]:
        """The legal answers with this action, or all of them."""
        if not action:
            return [Option(self, option) for option in self._decision.options(self._me)]
        found = self._decision.action_named(action)
        return [Option(self, option) for option in legal_options(found, self._me)]

    def chance(self, percent: int) -> bool:
        """True that often. Unlike `random`, it repeats with the seed, and `solve` follows it."""
        return self._me.scene().dice.happens(
            chance(max(0, min(percent, 100))), self._me.strategy_rng
        )

    def pick(self, items: Sequence[Item]) -> Item:
        """One of `items` at random, on the same terms as `chance`."""
        if not items:
            raise ValueError("there is nothing to pick from")
        return items[self._me.scene().dice.roll(uniform_die(len(items)), self._me.strategy_rng)]

    def __getattr__(self, name: str) -> Any:
        groups = self._me.scene().vocabulary.groups_in(self._decision.context)
        if name in groups:
            return View(self._me, self._me, groups[name])
        if name in groups[""]:
            return int(groups[""][name].read(self._me, self._me))
        raise AttributeError(unknown("fact", name, [*filter(None, groups), *groups[""]]))

    def __dir__(self) -> list[str]:
        groups = self._me.scene().vocabulary.groups_in(self._decision.context)
        own = [name for name in dir(Choice) if not name.startswith("_")]
        return [*own, *filter(None, groups), *groups.get("", {})]

    def _view(self, it: object, subject: str) -> View:
        return View(self._me, it, self._me.scene().vocabulary.subjects[subject].facts)
