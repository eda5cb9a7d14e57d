"""`modifiers`, as a rules file writes them and as a game plays them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema, model_validator

from autoplay.engine.actors import SIDES
from autoplay.engine.conditions import Parser
from autoplay.engine.errors import InputError, within
from autoplay.engine.house_rules import EITHER_SIDE, NUMBERS, Base, Modifier
from autoplay.engine.names import fold, look_up
from autoplay.engine.vocabulary import CHARACTER, OPPONENT, Vocabulary
from autoplay.files.forms import Form, Formula, Many, Name, as_list

MOST_MODIFIERS = 100
LARGEST_WRITTEN = 1_000
HITS = ("hit dealt", "hit taken")


def _number_or_expression(value: Any) -> int | str:
    if isinstance(value, str) or (type(value) is int and abs(value) <= LARGEST_WRITTEN):
        return value
    raise ValueError(
        f"this takes a whole number from -{LARGEST_WRITTEN} to {LARGEST_WRITTEN}, "
        'or an expression in quotes, such as "round - 1"'
    )


Bonus = Annotated[
    int | str,
    PlainValidator(_number_or_expression),
    WithJsonSchema({"type": ["integer", "string"], "examples": [1, "round - 1"]}),
]


class ModifierForm(Form):
    name: Name
    """What the story calls it. A later modifier of the same name replaces it."""
    bonus: Bonus
    """What it adds: a whole number, or an expression, which is rounded toward zero."""
    to: Annotated[
        Many[Literal["roll", "hit dealt", "hit taken", "free invoke", "paid invoke"]],
        Field(min_length=1),
    ] = ["roll"]
    """The numbers that it is added to."""
    action: Many[Name] = []
    """Only on rolls for these actions."""
    skill: Many[Name] = []
    """Only on rolls of these skills."""
    side: Literal["party", "foes", "both"] = "both"
    """Whose numbers it changes."""
    when: Formula | None = None
    """Only while this condition holds."""

    @model_validator(mode="after")
    def _hits_have_no_action(self) -> Self:
        if (self.action or self.skill) and set(self.to).intersection(HITS):
            raise ValueError("action and skill pick rolls and invokes, not hits. Use when.")
        return self


def _named_once(modifiers: list[ModifierForm]) -> list[ModifierForm]:
    names = [fold(each.name) for each in modifiers]
    for each in modifiers:
        if names.count(fold(each.name)) > 1:
            raise ValueError(f'the name "{each.name}" is used twice. Rename one.')
    return modifiers


Modifiers = Annotated[
    Many[ModifierForm], Field(max_length=MOST_MODIFIERS), AfterValidator(_named_once)
]


@dataclass(frozen=True)
class Modifiable:
    """What a game lets modifiers pick out."""

    actions: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ("roll", *HITS)
    rolls_have_skills: bool = True


def compile_modifiers(
    forms: Sequence[ModifierForm],
    modifiable: Modifiable,
    vocabulary: Vocabulary,
    skills: Sequence[str] | None,
) -> list[Modifier]:
    """Without `skills`, which depend on the scenario, any skill's name passes."""
    groups = vocabulary.groups | {"": vocabulary.groups[""] | {"base": Base()}}
    words = Vocabulary(vocabulary.decisions, vocabulary.subjects, groups)
    alone, opposed = Parser(words, skills, (), ""), Parser(words, skills, (OPPONENT,), CHARACTER)
    modifiers = []
    for form in forms:
        with within("modifiers", form.name):
            modifiers.append(_compiled(form, modifiable, skills, alone, opposed))
    return modifiers


def _compiled(
    form: ModifierForm,
    modifiable: Modifiable,
    skills: Sequence[str] | None,
    alone: Parser,
    opposed: Parser,
) -> Modifier:
    def spelt(key: str, kind: str, known: Sequence[str]) -> list[str]:
        with within(key):
            return [look_up(kind, name, {k: k for k in known}) for name in getattr(form, key)]

    if form.skill and not modifiable.rolls_have_skills:
        raise InputError("this game's rolls name no skill. Use action, or when.", "skill")
    for number in set(form.to).difference(modifiable.numbers):
        raise InputError(f"this game has no {number}. Use: {', '.join(modifiable.numbers)}.", "to")
    texts = {"when": form.when or "true", "bonus": str(form.bonus)}
    expressions = {}
    for key, text in texts.items():
        with within(key):
            if re.search(r"\bchance\s*\(", text, re.IGNORECASE):
                raise InputError("a modifier rolls no dice. For luck, write a Python hook.")
            expressions[key] = opposed.expression(text)
    return Modifier(
        form.name,
        sum({1 << NUMBERS.index(number) for number in form.to}),
        SIDES.index(form.side) if form.side in SIDES else EITHER_SIDE,
        spelt("action", "action", modifiable.actions),
        spelt("skill", "skill", form.skill if skills is None else skills),
        expressions["when"],
        expressions["bonus"],
        not all(_parses(alone, text) for text in texts.values()),
    )


def _parses(parser: Parser, text: str) -> bool:
    try:
        parser.expression(text)
    except InputError:
        return False
    return True


def layered(earlier: list[dict[str, Any]], written: Any, kind: str = "modifier") -> Any:
    """Written entries join the earlier ones, and replace those of the same name. `[]` clears.

    A table keyed by names, as `--set modifiers.Rising.bonus=2` makes, edits those named.
    """
    by_name = {fold(each["name"]): each for each in earlier}
    if isinstance(written, dict) and all(
        isinstance(each, dict) or each is False for each in written.values()
    ):
        for name, changes in written.items():
            with within(f"{kind}s"):
                old = look_up(kind, name, {each["name"]: each for each in earlier})
            if changes is False:
                del by_name[fold(old["name"])]
            else:
                by_name[fold(old["name"])] = old | {fold(k): v for k, v in changes.items()}
        return list(by_name.values())
    added = as_list(written)
    for entry in added:
        for key, name in entry.items() if isinstance(entry, dict) else ():
            if fold(key) == "name":
                by_name.pop(fold(str(name)), None)
    return [*by_name.values(), *added] if added else []
