"""`--vary KEY=VALUES`: what a sweep varies, and the matchup that each value gives."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from math import prod
from pathlib import Path
from typing import Any

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import fold, look_up
from autoplay.files.toml import Table, as_toml, fold_keys, parse_table
from autoplay.players.labels import labelled_apart
from autoplay.players.strategy_spec import StrategyLike, StrategySpec
from autoplay.players.tactics.schema import HEADINGS
from autoplay.scenario.edits import parse_edit
from autoplay.scenario.loading import Scenario, load
from autoplay.simulation.matchup import ROSTER, Matchup

MOST_CELLS = 400
TACTICS = {"tactics": "party", "foe_tactics": "foes"}
LINE_KEYS = ("do", "target", "when")

_NUMBER = r"[-+]?[0-9]{1,9}(?:\.[0-9]{1,9})?"
_RANGE = re.compile(rf"({_NUMBER})(%?) *\.\. *({_NUMBER})(%?)(?: *: *({_NUMBER})%?)?")
_NUMBER_IN_A_CONDITION = re.compile(r"(?:([A-Za-z_][\w.]*) *[<>=!]=? *)?(-?(?<![\w.])[0-9]+)\b")


def parse_axis(text: str) -> tuple[str, list[Any]]:
    key, equals, values = text.partition("=")
    with within("--vary"):
        if not (equals and key.strip() and values.strip()):
            raise InputError(f'"{text}" should be KEY=V1,V2 or KEY=A..B, such as reserve=0,1,2')
        return key.strip(), parse_values(values)


def parse_values(text: str) -> list[Any]:
    """Values as `--set` reads them, between commas. `1..5` and `0%..100%:25` are ranges."""
    try:
        return list(tomllib.loads(f"values = [{text}]")["values"])
    except (ValueError, RecursionError):
        pieces = re.split(r",(?![^\[{]*[\]}])", text)
        return [value for piece in pieces if piece.strip() for value in _values(piece.strip())]


def _values(piece: str) -> Iterator[Any]:
    found = _RANGE.fullmatch(piece)
    if not found:
        yield parse_edit(f"value={piece}")[1]
        return
    unit = found[2] or found[4]
    first, last, step = Decimal(found[1]), Decimal(found[3]), abs(Decimal(found[5] or 1))
    if not step or abs(last - first) / step >= MOST_CELLS:
        raise InputError(f'"{piece}" gives more than {MOST_CELLS} values. Take a longer step.')
    if not found[5] and (last - first) % 1:
        raise InputError(f'"{piece}" needs a step, as in 0..0.5:0.1')
    for place in range(int(abs(last - first) / step) + 1):
        number = first + place * step.copy_sign(last - first)
        yield f"{number}%" if unit else float(number) if "." in str(number) else int(number)


def label(value: Any) -> str:
    return value if isinstance(value, str) else as_toml(value)


def read_axes(vary: Mapping[str, Iterable[Any] | str]) -> dict[str, list[Any]]:
    with within("--vary"):
        if not 1 <= len(vary) <= 2 or len(set(map(fold, vary))) < len(vary):
            raise InputError("vary one key, or two different ones")
        axes = {}
        for key, given in vary.items():
            values = parse_values(given) if isinstance(given, str) else given
            values = _named_strategies(list(values)) if strategy_side(key) else values
            plain = (value.item() if hasattr(value, "item") else value for value in values)
            axes[key] = list({label(value): value for value in plain}.values())
        if not 1 <= prod(map(len, axes.values())) <= MOST_CELLS:
            raise InputError(f"a sweep has from 1 to {MOST_CELLS} combinations of values")
        return axes


class _NamedStrategy(str):
    """A class, instance or dict among the values of an axis. Results show its name."""

    strategy: StrategyLike


def _named_strategies(values: list[Any]) -> list[Any]:
    unnamed = [place for place, value in enumerate(values) if not isinstance(value, str | Path)]
    specs = labelled_apart([ROSTER.load(values[place]) for place in unnamed])
    for place, spec in zip(unnamed, specs, strict=True):
        named = _NamedStrategy(spec.name)
        named.strategy, values[place] = values[place], named
    return values


def matchup_at(
    scenario: Scenario,
    values: Mapping[str, Any],
    sides: Mapping[str, StrategyLike | None],
    characters: Mapping[str, StrategyLike] | None,
) -> Matchup:
    edits, tactics, playing = {}, {}, dict(sides)
    try:
        for key, value in values.items():
            if side := strategy_side(key):
                if sides[side] is not None:
                    raise InputError(f"--{side} already says how they play. Leave it out.")
                playing[side] = value.strategy if isinstance(value, _NamedStrategy) else value
            elif fold(key) == "rules":
                scenario = load(scenario.source.name, rules=value, set=scenario.source.edits)
            elif owner := _tactics_side(key):
                tactics[key] = owner
            else:
                edits[key] = value
        varied = scenario.edited(edits) if edits else scenario
        matchup = Matchup.of(varied, playing["party"], playing["foes"], characters)
        for key, owner in tactics.items():
            spec = _with_tactics(getattr(matchup, owner), varied.rules.game, key, values[key])
            changed: dict[str, Any] = {owner: spec}
            matchup = replace(matchup, **changed)
    except InputError as error:
        chosen = " ".join(f"--vary {key}={label(value)}" for key, value in values.items())
        place = (step for step in error.place if step != "--set")
        raise InputError(error.problem, chosen, *place) from error
    return matchup


def strategy_side(key: str) -> str | None:
    """The side whose whole strategy the key names, if any."""
    side = fold(key).removeprefix("strategies.")
    return side if side in SIDES else None


def _tactics_side(key: str) -> str | None:
    """The side whose tactics file the key edits, if any."""
    return TACTICS.get(fold(key.partition(".")[0]))


def _with_tactics(spec: StrategySpec, game: str, key: str, value: Any) -> StrategySpec:
    """The strategy with one line changed. The key is tactics.DECISION.LINE, and then what in it."""
    _, decision, number, what = [*key.split(".", 3), "", "", ""][:4]
    if not (number.isascii() and number.isdigit()):
        raise InputError("name a decision and a line, as in tactics.turn.2")
    look_up("decision", decision, dict.fromkeys(_decisions(spec, game)))
    return _rewritten(spec, game, fold(decision), int(number), what, value)


def _section(spec: StrategySpec, game: str) -> Table:
    if spec.tactics is None:
        return {}
    return fold_keys(parse_table(spec.text).get(fold(game), {}))


def _decisions(spec: StrategySpec, game: str) -> list[str]:
    inherited = _decisions(spec.parent, game) if spec.parent else []
    return [key for key in _section(spec, game) if key not in HEADINGS] + inherited


def _rewritten(
    spec: StrategySpec, game: str, decision: str, number: int, what: str, value: Any
) -> StrategySpec:
    """The strategy with a line edited, in the nearest file that has lines for the decision."""
    section = _section(spec, game)
    if decision not in section and spec.parent:
        parent = _rewritten(spec.parent, game, decision, number, what, value)
        return replace(spec, parent=parent)
    assert spec.tactics is not None
    # As loaded, so that a number within a defined name can be varied too.
    loaded = fold_keys(spec.tactics.games[game])[decision]
    lines = [form.model_dump(exclude_none=True) for form in loaded]
    if not 1 <= number <= len(lines):
        raise InputError(f"{spec.name} has lines 1 to {len(lines)} for {decision}")
    line = lines[number - 1]
    if fold(what) in LINE_KEYS:
        line[fold(what)] = value if isinstance(value, str) else as_toml(value)
    else:
        line["when"] = _with_number(line.get("when", ""), what, value)
    section[decision] = lines
    document = parse_table(spec.text) | {fold(game): section}
    text = "\n".join(f"{key} = {as_toml(entry)}" for key, entry in document.items())
    return ROSTER.from_text(spec.name, spec.typed, spec.file, text, 0, spec.parent)


def _with_number(condition: str, what: str, value: Any) -> str:
    """`what` is the fact that the number is compared with, or its place among the numbers."""
    if isinstance(value, bool) or not isinstance(value, int):
        raise InputError(f"{as_toml(value)} should be a whole number")
    numbers = list(_NUMBER_IN_A_CONDITION.finditer(condition))
    if not numbers:
        raise InputError("that line's condition has no number. Vary its .when, .target or .do.")
    chosen = [
        found
        for place, found in enumerate(numbers, 1)
        if not what or fold(what) in (str(place), fold(found[1] or ""))
    ]
    if len(chosen) != 1:
        facts = [found[1] for found in numbers]
        names = [f if f and facts.count(f) == 1 else place for place, f in enumerate(facts, 1)]
        endings = " or ".join(f".{name}" for name in names)
        raise InputError(f'say which number in "{condition}": end the key with {endings}')
    return f"{condition[: chosen[0].start(2)]}{value}{condition[chosen[0].end(2) :]}"
