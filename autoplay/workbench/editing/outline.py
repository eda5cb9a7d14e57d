"""What a scenario's text holds, as far as that can be told even while it has a fault."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError
from autoplay.engine.game import Game
from autoplay.engine.names import fold
from autoplay.files.forms import as_list
from autoplay.files.toml import Table, parse_table
from autoplay.games.base_forms import ASSUMED, laid_over, origin_of
from autoplay.games.documents import get, name_of, named, tables_in
from autoplay.games.game_system import GameSystem
from autoplay.scenario.includes import IncludeForm, IncludeResolver
from autoplay.scenario.kinds import system_for
from autoplay.scenario.loading import Scenario, Source, from_document
from autoplay.scenario.rules import DEFAULT_RULES, RuleSet, load_rules
from autoplay.scenario.schemas import character_forms
from autoplay.simulation.matchup import Matchup
from autoplay.workbench.editing.shapes import Shape, shape_of

Step = str | int
Route = tuple[Step, ...]  # keys and list positions, from the top of the document


@dataclass(frozen=True)
class Member:
    """One entry of the cast. Its route ends in its name if it is only in an included file."""

    route: Route
    sheet: Table  # with all that it takes from another file or from the bestiary
    included: bool

    @property
    def name(self) -> str:
        return name_of(self.sheet)


class Outline:
    def __init__(self, text: str, file: Path) -> None:
        self.text, self.file = text, file
        self.table: Table = {}
        self.is_toml = False
        self.scenario: Scenario | None = None
        self.fault: InputError | None = None
        try:
            self.table, self.is_toml = parse_table(text), True
            self.scenario = self._load(self.table)
        except InputError as error:
            self.fault = error

    @cached_property
    def rules(self) -> RuleSet:
        if self.scenario:
            return self.scenario.rules
        with suppress(InputError):
            return load_rules(str(self._expanded.get("rules", DEFAULT_RULES)), self.file.parent)
        return load_rules(DEFAULT_RULES, None)

    @cached_property
    def system(self) -> GameSystem:
        with suppress(InputError):
            return system_for(self.table, self.rules)
        return self.rules.system

    @cached_property
    def shape(self) -> Shape:
        """Of the whole file. The defaults of its settings are those of its rules."""
        scene, form = shape_of(self.system.scene), self.system.settings
        settings = _with_defaults(shape_of(form), self.rules.settings.model_dump(mode="json"))
        assumed = [key for key, each in form.model_fields.items() if origin_of(each) == ASSUMED]
        keys = {"title": Shape(), "rules": Shape("text", default=DEFAULT_RULES)} | scene.keys
        keys |= {key: settings.keys[key] for key in assumed} | {"house_rules": settings}
        return replace(scene, keys=keys | shape_of(IncludeForm).keys)

    @cached_property
    def cast(self) -> dict[str, list[Member]]:
        return {side: self._members(side) for side in SIDES if side in self.shape.keys}

    @property
    def members(self) -> list[Member]:
        return [member for side in self.cast.values() for member in side]

    @cached_property
    def links(self) -> list[list[str]]:
        links = as_list(get(self.table.get("map"), "links") or [])
        return [list(map(str, link)) for link in links if isinstance(link, list) and len(link) == 2]

    @cached_property
    def zones(self) -> list[str]:
        """In the scenario's order: a character without a zone starts in the first."""
        alone = map(str, as_list(get(self.table.get("map"), "zones") or []))
        spellings: dict[str, str] = {}
        for zone in [*(end for link in self.links for end in link), *alone]:
            spellings.setdefault(fold(zone), zone)
        return list(spellings.values())

    @cached_property
    def game(self) -> Game | None:
        """Ready to play, from the start if only `[from_here]` is at fault."""
        with suppress(InputError):
            opening = {key: value for key, value in self.table.items() if key != "from_here"}
            return (self.scenario or self._load(opening)).prepared.new_game()
        return None

    def member(self, route: Route) -> Member | None:
        return next((each for each in self.members if each.route == route[:2]), None)

    def _load(self, table: Table) -> Scenario:
        source = Source(self.file.name, self.file.parent)
        scenario = from_document(deepcopy(table), source, str(self.file))
        Matchup.of(scenario)  # so that a fault in a strategy's name shows at its field
        return scenario

    @cached_property
    def _expanded(self) -> Table:
        table = deepcopy(self.table)
        with suppress(InputError):
            IncludeResolver(self.file.parent, self.file).expand(table, self.file.parent)
            return table
        return self.table

    def _members(self, side: str) -> list[Member]:
        written, whole = as_list(self.table.get(side, [])), tables_in(self._expanded.get(side))
        left_out = [fold(str(name)) for name in as_list(self.table.get("leave_out", []))]
        members = [
            Member((side, name_of(entry)), self._with_creature(side, entry), included=True)
            for entry in whole
            if not named(written, name_of(entry))
        ]
        for number, entry in enumerate(written):
            if isinstance(entry, dict) and fold(name_of(entry)) not in left_out:
                found = named(whole, name_of(entry))
                sheet = found[0] if len(found) == 1 else entry
                included = sheet != entry and get(entry, "from") is None
                members.append(Member((side, number), self._with_creature(side, sheet), included))
        order = [name_of(entry) for entry in whole]
        if len(set(order)) == len(order) and {each.name for each in members} == set(order):
            members.sort(key=lambda each: order.index(each.name))
        return [each for each in members if not get(each.sheet, "stand_in")] or members

    def _with_creature(self, side: str, entry: Table) -> Table:
        entry = {fold(key): value for key, value in entry.items()}
        if "creature" not in entry:
            return entry
        for form in character_forms(self.system.scene.model_fields[side].annotation):
            with suppress(InputError):
                creature = form.read({"creature": entry["creature"]}, self.rules.settings)
                sheet = creature.model_dump(mode="json", exclude_unset=True)
                return laid_over({key: _unlisted(value) for key, value in sheet.items()}, entry)
        return entry


def _unlisted(value: Any) -> Any:
    """A list of one table as that table, so that an entry's own keys can be laid over it."""
    return (
        value[0] if isinstance(value, list) and len(tables_in(value)) == len(value) == 1 else value
    )


def _with_defaults(shape: Shape, value: Any) -> Shape:
    keys = {key: _with_defaults(each, get(value, key)) for key, each in shape.keys.items()}
    return replace(shape, default=value, keys=keys)
