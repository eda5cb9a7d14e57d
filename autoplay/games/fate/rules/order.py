"""Turn order."""

# Compiled by mypyc.

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from autoplay.engine.actors import FOES
from autoplay.engine.decisions import Action, Decision
from autoplay.engine.dice import uniform_die
from autoplay.engine.script import Script
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import CHARACTER
from autoplay.games.fate.rules.stunt_effects import take_effect
from autoplay.games.fate.rules.stunt_use import try_stunt
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.setup import NOBODY
from autoplay.games.fate.state.stunts import AT_START

if TYPE_CHECKING:
    from autoplay.games.fate.rules.scene import Scene


@final
class TurnOrder:
    """Fate Core, "Turn Order", by skill, or Fate Condensed's "Turn Order", which is elective.

    Ours: how a full tie is broken, and that extra actions come last.
    """

    def __init__(self, game: Scene) -> None:
        self.game: Final = game
        self.characters: list[Character] = list(game.characters)
        self._cursor: i64 = 0
        self._extra_actions: Final = game.setup.most_actions > 1
        self._named: i64 = NOBODY
        self.ranks: Final = _ranks(game, {})  # before any stunt

    def settle(self) -> None:
        game = self.game
        self.characters = []
        edges = _opening_stunts(game) if game.triggers & AT_START else {}
        if game.rules.elective_order:
            self.characters = list(game.characters)
            eager = [each for each, edge in edges.items() if edge > 0]
            self._named = eager[0].index if eager else NOBODY
            return
        for tied in _ranks(game, edges) if edges else self.ranks:
            start: i64 = len(self.characters)
            self.characters.extend(tied)
            if game.rules.tied_order == "random":
                self._shuffle(start)
            if game.script is not None and game.script.resumed:
                self._break_tie(start, game.script)
        if game.log is not None:
            game.log_event(
                "order", None, None, 0, ", ".join([each.name for each in self.characters])
            )

    def _shuffle(self, start: i64) -> None:
        order = self.characters
        for last in range(len(order) - 1, start, -1):
            other = start + self.game.dice.roll(uniform_die(last - start + 1), self.game.dice_rng)
            order[last], order[other] = order[other], order[last]

    def _break_tie(self, start: i64, script: Script) -> None:
        """In mid-fight: first those who have acted, and then whoever is up."""
        tied = self.characters[start:]
        tied.sort(key=lambda each: (each.index not in script.acted, each.index != script.up))
        self.characters[start:] = tied

    def resume(self, script: Script) -> None:
        """Passes over the turns that were taken before a scene that starts in mid-fight."""
        acted = [self.game.characters[index] for index in script.acted]
        if self.game.rules.elective_order:
            self._named = script.up
        elif script.up != NOBODY:
            self._cursor = self.characters.index(self.game.characters[script.up])
            acted += self.characters[: self._cursor]
        for character in acted:
            character.actions_left = min(character.actions_left, character.sheet.actions - 1)

    def begin_exchange(self) -> None:
        self._cursor = 0

    def next_up(self) -> Character | None:
        if self.game.rules.elective_order:
            return self._elected()
        for place in range(self._cursor, len(self.characters)):
            character = self.characters[place]
            if character.standing and character.actions_left > 0:
                self._cursor = place + 1
                return character
        if self._cursor == 0 or not self._extra_actions:
            return None
        self._cursor = 0
        return self.next_up()

    def _elected(self) -> Character | None:
        """Whoever was named, or else the first-listed who has yet to act."""
        if self._named != NOBODY and self.is_waiting(self.game.characters[self._named]):
            return self.game.characters[self._named]
        for character in self.characters:
            if self.is_waiting(character):
                return character
        return None

    def is_waiting(self, character: Character) -> bool:
        """An extra action must wait until everyone has had a first."""
        if not character.standing or character.actions_left == 0:
            return False
        if character.actions_left < character.sheet.actions:
            for other in self.characters:
                if other.standing and other.actions_left == other.sheet.actions:
                    return False
        return True

    def is_finished(self) -> bool:
        return self._elected() is None

    def hand_off(self, me: Character) -> None:
        self._named = NOBODY
        if me.answers(HAND_OFF) and me.enemy.standing > 0 and me.team.standing > 0:
            self.game.decide(HAND_OFF, me)

    def name(self, character: Character) -> None:
        self._named = character.index

    def serialize(self, codec: StateCodec) -> None:
        self._cursor = codec.field(self._cursor)
        self._named = codec.field(self._named + 1) - 1
        for place in range(len(self.characters)):
            self.characters[place] = self.game.characters[codec.field(self.characters[place].index)]


def _opening_stunts(game: Scene) -> dict[Character, int]:
    """Fires the stunts that start a conflict. Returns what they add to each one's order skill."""
    edges: dict[Character, int] = {}
    skills = game.setup.order_skills
    for me in game.characters:
        for held in me.stunts:
            stunt = held.stunt
            gain = stunt.initiative
            if stunt.order_skill is not None and skills:
                gain += max(me.rank(stunt.order_skill) - me.rank(skills[0]), 0)
            useful = gain != 0 or (stunt.place != "" and me.standing)
            if game.script is not None and game.script.resumed:  # it has been paid for and placed
                edges[me] = edges.get(me, 0) + gain * stunt.always_on
            elif stunt.trigger == AT_START and useful and try_stunt(me, held, me):
                take_effect(me, stunt, me)
                edges[me] = edges.get(me, 0) + gain
    return edges


def _ranks(game: Scene, edges: dict[Character, int]) -> list[list[Character]]:
    """The characters from first to last, with those who tie together."""
    rules, skills = game.rules, game.setup.order_skills
    scores = {each: [int(each.rank(skill)) for skill in skills] for each in game.characters}
    for character, score in scores.items():
        scores[character] = [sum(score[:1]) + edges.get(character, 0), *score[1:]]
    if rules.npcs_act_together:
        foes = game.sides[FOES].members
        best = max([scores[foe] for foe in foes])
        scores.update(dict.fromkeys(foes, best))
    favoured = {"party first": -1, "foes first": 1}.get(rules.tied_order, 0)
    for character, score in scores.items():
        scores[character] = [*score, favoured * character.side]
    ranked = sorted(scores, key=lambda character: scores[character], reverse=True)
    return [list(tied) for _, tied in groupby(ranked, key=lambda character: scores[character])]


class Name(Action[Character, Character]):
    name = "name"
    about = "Name who acts next or, after an exchange's last turn, who opens the next one."
    aims_at = CHARACTER

    def targets(self, me: Character) -> list[Character]:
        return me.game.characters

    def allows(self, me: Character, target: Character) -> bool:
        order = me.game.order
        return order.is_waiting(target) or (target.standing and order.is_finished())

    def perform(self, me: Character, target: Character) -> None:
        me.game.order.name(target)
        me.game.log_event("hand off", me, target, 0)


HAND_OFF: Final = Decision("hand off", "Your turn is over, in elective order.", [], [Name()])
