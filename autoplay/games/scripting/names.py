"""What the names in triggers, orders and conditions stand for."""

import ast
import re
from collections.abc import Iterable, Sequence
from keyword import iskeyword

from autoplay.engine import expressions as parts
from autoplay.engine import named_facts
from autoplay.engine.actors import SIDES
from autoplay.engine.conditions import Parser
from autoplay.engine.errors import InputError, unknown
from autoplay.engine.expressions import Expression
from autoplay.engine.names import fold, look_up
from autoplay.engine.triggers import NOBODY
from autoplay.engine.vocabulary import CHARACTER, Vocabulary
from autoplay.engine.zones import ZoneMap
from autoplay.games.base_forms import zone_number
from autoplay.games.scripting.forms import ScriptedCharacter

ME = "me"
EVERYONE = "everyone"
NEEDS_OWNER = 'Add for_each = "foes", or a name, to say who "me" is.'


class Cast:
    """A scene's characters, by their number among its actors."""

    def __init__(self, entries: Iterable[tuple[int, ScriptedCharacter]]) -> None:
        """`entries` gives each one's side, in the order of the actors."""
        self.names: list[str] = []
        self.sides: list[int] = []
        self.entries: list[ScriptedCharacter] = []
        self.named: dict[str, list[int]] = {}
        for side, entry in entries:
            for name in entry.copy_names():
                for each in dict.fromkeys([name, entry.name]):
                    self.named.setdefault(each, []).append(len(self.names))
                self.names.append(name)
                self.sides.append(side)
                self.entries.append(entry)

    def side(self, side: int) -> list[int]:
        return [index for index, its in enumerate(self.sides) if its == side]

    def known(self, owner: int = NOBODY) -> dict[str, list[int]]:
        groups = {name: self.side(side) for side, name in enumerate(SIDES)}
        groups[EVERYONE] = list(range(len(self.names)))
        if owner != NOBODY:
            allies = [index for index in self.side(self.sides[owner]) if index != owner]
            groups |= {ME: [owner], "allies": allies, "enemies": self.side(1 - self.sides[owner])}
        taken = set(map(fold, self.named))
        return self.named | {name: group for name, group in groups.items() if name not in taken}

    def find(self, names: Iterable[str], owner: int = NOBODY) -> list[int]:
        """A name with a count stands for every copy."""
        known, found = self.known(owner), []
        for name in names:
            remedy = NEEDS_OWNER if fold(name) in (ME, "allies", "enemies") else ""
            found += look_up("character", name, known, remedy)
        return list(dict.fromkeys(found))

    def one(self, name: str) -> int:
        found = look_up("character", name, self.named)
        if len(found) > 1:
            raise InputError(f'"{name}" is several. Name one, such as "{self.names[found[0]]}".')
        return found[0]


def _word(name: str) -> str:
    """A name as one word of a condition."""
    word = re.sub(r"\W", "_", fold(name))
    return word if word.isidentifier() and not iskeyword(word) else f"_{word}"


class SceneParser(Parser):
    """Conditions that can name any character, as in `Baron von Darkness.consequences >= 2`."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        skills: Sequence[str],
        zone_map: ZoneMap,
        cast: Cast,
        owner: int,
        things: dict[tuple[str, str], Expression],
    ) -> None:
        """`things` holds further facts, each by its subject's name and its own."""
        super().__init__(vocabulary, skills, (), "")
        self.asks_if_out = False  # of `me`, in anything parsed so far
        self._zone_map, self._owner = zone_map, owner
        known = cast.known(owner)
        self._groups = {_word(name): group for name, group in known.items()}
        self._things = {f"{_word(name)}.{fact}": part for (name, fact), part in things.items()}
        self._spellings = sorted({*known, *(name for name, _ in things)}, key=len, reverse=True)
        facts = vocabulary.subjects[CHARACTER].facts
        self._of_each: dict[str, Expression] = {
            **{name: parts.Reading(fact, parts.ME) for name, fact in facts.items()},
            "standing": named_facts.IsStanding(),
            "out": named_facts.IsOut(),
        }

    def expression(self, text: str) -> Expression:
        text = re.sub(r"\s+(falls|fall|is out|are out)\b", ".all_out", text, flags=re.IGNORECASE)
        for name in self._spellings:
            spelt = r"[\s_-]+".join(map(re.escape, fold(name).split("_")))
            text = re.sub(rf"(?<![\w.]){spelt}(?=\.\D)", _word(name), text, flags=re.IGNORECASE)
        return super().expression(text)

    def _build(self, node: ast.expr) -> Expression:
        match node:
            case ast.Call(ast.Name("chance")):
                raise InputError('give the trigger chance = "50%" in place of chance()')
            case ast.Compare(
                ast.Attribute(ast.Name(who), "zone"),
                [ast.Eq() | ast.NotEq() as relation],
                [ast.Constant(str(zone))],
            ):
                there = self._total(who, named_facts.StandsIn(zone_number(self._zone_map, zone)))
                return parts.Not(parts.Not(there) if isinstance(relation, ast.Eq) else there)
        return super()._build(node)

    def _skill_rank(self, who: str, skill: str) -> Expression:
        return self._total(who, super()._skill_rank(ME, skill))

    def _reading(self, name: str) -> Expression:
        who, _, fact = name.rpartition(".")
        self.asks_if_out |= who == ME and fact in ("out", "all_out", "standing")
        if name in self._things:
            return self._things[name]
        if name in ("round", "exchange"):
            return self._readings["round"]
        if who in self._groups and fact == "all_out":
            return parts.Not(self._total(who, parts.Not(named_facts.IsOut())))
        if who in self._groups and fact in self._of_each:
            return self._total(who, self._of_each[fact])
        if self._owner == NOBODY and (name in self._readings or who == ME):
            raise InputError(f'"{name}" is about "me". {NEEDS_OWNER}')
        if name in self._readings:
            return self._readings[name]
        offered = [f"{each}.{known}" for each in self._groups for known in self._of_each]
        remedy = f'Write "{name} falls", or a fact such as "{name}.standing".'
        if name in self._groups:
            raise InputError(f"a name alone is no condition. {remedy}")
        raise InputError(unknown("fact", name, ["round", *self._things, *offered]))

    def _total(self, who: str, of_each: Expression) -> Expression:
        return named_facts.Total(look_up("character", who, self._groups), of_each)
