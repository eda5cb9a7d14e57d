"""Decisions as arrays of a fixed size, laid out from a game's vocabulary alone."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autoplay.engine.actors import ABSENT, Actor
from autoplay.engine.decisions import Decision, Option
from autoplay.engine.errors import InputError
from autoplay.engine.game import Game
from autoplay.engine.names import look_up
from autoplay.engine.vocabulary import CHARACTER, OPPONENT, Fact
from autoplay.players import views
from autoplay.players.strategy import Strategy

Observation = dict[str, NDArray[Any]]
Policy = Callable[[Observation], int]

PRESENT = "present"  # 1 where a numbered place holds a character or other target


class Encoding:
    """Numbers each fact and each answer. It holds only names, so it can travel to workers."""

    def __init__(self, game: Game, decisions: Sequence[str] | None, targets: int) -> None:
        """`targets` is how many of one kind, other than characters, a decision may offer."""
        scenes = game.parts()
        vocabularies = list(dict.fromkeys(scene.vocabulary for scene in scenes))
        known = {d.name: d.name for vocabulary in vocabularies for d in vocabulary.decisions}
        self.decisions = [look_up("decision", name, known) for name in decisions or known]
        self._characters = max(len(scene.actors) for scene in scenes)
        self._targets = targets
        facts: list[str] = []
        actions: list[str] = []
        for vocabulary in vocabularies:
            for decision in (d for d in vocabulary.decisions if d.name in self.decisions):
                facts.append(f"decision.{decision.name}")
                for group, members in vocabulary.groups_in(decision.context).items():
                    facts += [_dotted(group, name) for name in members]
                for owner in ("me", OPPONENT) if OPPONENT in decision.context else ("me",):
                    facts += [f"{owner}.{name}" for name in vocabulary.subjects[CHARACTER].facts]
                for subject in filter(None, [CHARACTER, *(a.aims_at for a in decision.actions)]):
                    names = [PRESENT, *vocabulary.subjects[subject].facts]
                    facts += [f"{at}.{name}" for at in self._places(subject) for name in names]
                actions += [
                    _action_name(decision, action.name, place)
                    for action in decision.actions
                    for place in self._places(action.aims_at)
                ]
        self.facts = {name: number for number, name in enumerate(dict.fromkeys(facts))}
        self.actions = {name: number for number, name in enumerate(dict.fromkeys(actions))}

    def blank(self) -> Observation:
        return {
            "observation": np.zeros(len(self.facts), np.float32),
            "action_mask": np.zeros(len(self.actions), np.int8),
        }

    def encode(
        self, decision: Decision, me: Actor, options: Sequence[Option]
    ) -> tuple[Observation, list[int]]:
        """What `me` sees, and the action number of each option."""
        targets: dict[str, list[Any]] = {CHARACTER: list(me.scene().actors)}
        names = []
        for option in options:
            subject, place = option.action.aims_at, ""
            if subject:
                listed = targets.setdefault(subject, [])
                if option.target not in listed:
                    listed.append(option.target)
                place = f"{subject}[{listed.index(option.target)}]"
            names.append(_action_name(decision, option.action.name, place))
        if missing := [name for name in names if name not in self.actions]:
            remedy = "Make it with a larger `targets`, or from a scenario with a larger cast."
            raise InputError(f'the environment has no action "{missing[0]}". {remedy}')
        seen, numbers = self.blank(), [self.actions[name] for name in names]
        seen["action_mask"][numbers] = 1
        for name, value in _readings(decision, me, targets):
            if name in self.facts:  # another scenario may have more than this one had
                seen["observation"][self.facts[name]] = value
        return seen, numbers

    def _places(self, subject: str) -> list[str]:
        count = self._characters if subject == CHARACTER else self._targets
        return [f"{subject}[{place}]" for place in range(count)] if subject else [""]


class PolicyStrategy(Strategy):
    """A policy that was trained in an environment."""

    def __init__(self, encoding: Encoding, policy: Policy, name: str, extends: object) -> None:
        self.encoding, self.policy, self.name, self.extends = encoding, policy, name, extends

    def __deepcopy__(self, _: object) -> "PolicyStrategy":
        """Runs share the policy, which may be a large network."""
        return PolicyStrategy(self.encoding, self.policy, self.name, self.extends)

    def decide(self, choice: views.Choice) -> views.Option | None:
        if choice.kind not in self.encoding.decisions:
            return None
        options = choice.options()
        if len(options) < 2:
            return next(iter(options), None)
        seen, numbers = self.encoding.encode(
            choice._decision, choice._me, [option._option for option in options]
        )
        return options[place_of(self.policy(seen), numbers)]


def place_of(action: Any, legal: list[int]) -> int:
    if action not in legal:
        raise InputError(f"action {action} is not legal now. The action mask allows {legal}.")
    return legal.index(action)


def _readings(
    decision: Decision, me: Actor, targets: dict[str, list[Any]]
) -> Iterator[tuple[str, int]]:
    vocabulary = me.scene().vocabulary

    def read(prefix: str, it: Any, facts: dict[str, Fact[Any, Any]]) -> Iterator[tuple[str, int]]:
        return ((_dotted(prefix, name), fact.read(me, it)) for name, fact in facts.items())

    yield f"decision.{decision.name}", 1
    for group, facts in vocabulary.groups_in(decision.context).items():
        yield from read(group, me, facts)
    yield from read("me", me, vocabulary.subjects[CHARACTER].facts)
    if OPPONENT in decision.context and me.opponent is not None:
        yield from read(OPPONENT, me.opponent, vocabulary.subjects[CHARACTER].facts)
    for subject, listed in targets.items():
        for place, it in enumerate(listed):
            if not isinstance(it, Actor) or it.status != ABSENT:
                yield f"{subject}[{place}].{PRESENT}", 1
                yield from read(f"{subject}[{place}]", it, vocabulary.subjects[subject].facts)


def _dotted(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


def _action_name(decision: Decision, action: str, place: str) -> str:
    return f"{decision.name}: {action} {place}".rstrip()
