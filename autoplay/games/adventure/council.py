"""Who answers for the party between scenes."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from autoplay.engine.actors import Actor
from autoplay.engine.decisions import Decision
from autoplay.engine.dice import LAST_RUN
from autoplay.games.adventure.context import AdventureActor
from autoplay.games.adventure.downtime import Council
from autoplay.games.adventure.stages import Stage

if TYPE_CHECKING:
    from autoplay.games.adventure.adventure import Adventure


@final
class SceneCouncil(Council):
    """Strategies sit in scenes, so a member answers from its next one, or else from its last."""

    def __init__(self, adventure: Adventure) -> None:
        self._adventure: Final = adventure

    def _stage_of(self, member: Actor) -> Stage | None:
        found: Stage | None = None
        for stage in self._adventure.stages:
            if stage.party_actors[member.index] is not None:
                found = stage
                if stage.number > self._adventure.stage.number:
                    break
        return found

    def is_asked(self, decision: Decision, member: Actor) -> bool:
        stage = self._stage_of(member)
        actor = None if stage is None else stage.party_actors[member.index]
        return actor is not None and actor.answers(decision)

    def ask(self, decision: Decision, member: Actor, details: dict[str, int]) -> object:
        adventure, stage = self._adventure, self._stage_of(member)
        assert stage is not None
        stage.game.reset(0, member.strategy_rng.below(LAST_RUN))
        stage.game.dice = adventure.dice
        for place, actor in enumerate(stage.party_actors):
            if actor is not None:
                adventure.downtime.members[place].show_in(actor)
        speaker = stage.party_actors[member.index]
        assert isinstance(speaker, AdventureActor)
        speaker.details = details
        return adventure.decide(decision, speaker).action
