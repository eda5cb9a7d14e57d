"""Turn order."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from autoplay.engine.dice import lots
from autoplay.engine.game import FOES
from autoplay.engine.tape import Tape
from autoplay.systems.fate.state.character import Character

if TYPE_CHECKING:
    from autoplay.systems.fate.rules.conflict import Conflict


@final
class TurnOrder:
    """By the order skills, highest first, fixed for the conflict. Extra actions come last."""

    def __init__(self, game: Conflict) -> None:
        self.game: Final = game
        self.characters: list[Character] = list(game.characters)
        self._cursor: i64 = 0
        self._extra_actions: Final = any(each.sheet.actions > 1 for each in game.characters)
        self._ranks: Final = _ranks(game)

    def settle(self) -> None:
        game = self.game
        self.characters = []
        for tied in self._ranks:
            start: i64 = len(self.characters)
            self.characters.extend(tied)
            if game.rules.tied_order == "random":
                self._shuffle(start)
        if game.log is not None:
            game.tell("order", None, None, 0, ", ".join([each.name for each in self.characters]))

    def _shuffle(self, start: i64) -> None:
        order = self.characters
        for last in range(len(order) - 1, start, -1):
            other = start + self.game.dice.roll(lots(last - start + 1), self.game.luck)
            order[last], order[other] = order[other], order[last]

    def begin_exchange(self) -> None:
        self._cursor = 0

    def next_up(self) -> Character | None:
        for place in range(self._cursor, len(self.characters)):
            character = self.characters[place]
            if character.standing and character.actions_left > 0:
                self._cursor = place + 1
                return character
        if self._cursor == 0 or not self._extra_actions:
            return None
        self._cursor = 0
        return self.next_up()

    def carry(self, tape: Tape) -> None:
        self._cursor = tape.carry(self._cursor)
        for place in range(len(self.characters)):
            self.characters[place] = self.game.characters[tape.carry(self.characters[place].index)]


def _ranks(game: Conflict) -> list[list[Character]]:
    """The characters from first to last, with those who tie together."""
    rules, skills = game.rules, game.setup.order_skills
    scores = {each: [int(each.rank(skill)) for skill in skills] for each in game.characters}
    if rules.npcs_act_together:
        foes = game.sides[FOES].members
        best = max([scores[foe] for foe in foes])
        scores.update(dict.fromkeys(foes, best))
    favoured = {"party first": -1, "foes first": 1}.get(rules.tied_order, 0)
    for character, score in scores.items():
        scores[character] = [*score, favoured * character.side]
    ranked = sorted(scores, key=lambda character: scores[character], reverse=True)
    return [list(tied) for _, tied in groupby(ranked, key=lambda character: scores[character])]
