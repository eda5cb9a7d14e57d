"""A scenario: its file, its rules and any edits, validated and ready to play."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import networkx as nx

from autoplay.engine.errors import InputError, within
from autoplay.engine.names import fold
from autoplay.files.toml import Table, locate, read_table, shipped
from autoplay.scenario.edits import edit_scene, nested
from autoplay.scenario.includes import Library
from autoplay.scenario.map import atlas_of, zone_graph
from autoplay.scenario.rules import DEFAULT_RULES, RuleSet, extends_a_preset, load_rules
from autoplay.systems.registry import KINDS
from autoplay.systems.schema import ASSUMED, SceneForm, origin_of
from autoplay.systems.system import Staging, System


@dataclass(frozen=True)
class Source:
    """What the user typed to get a scenario, from which commands that replay it are made."""

    name: str
    folder: Path = Path()
    rules: str | None = None
    edits: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Scenario:
    source: Source
    form: SceneForm
    rules: RuleSet
    masked: tuple[str, ...] = ()  # settings of `--rules` that the scenario's own override
    remarks: tuple[str, ...] = ()  # on the files that it draws on

    @property
    def title(self) -> str:
        return self.form.title or Path(self.source.name).stem

    @property
    def system(self) -> System:
        kinds = (kind for kind in KINDS if kind.scene is type(self.form))
        return next(kinds, self.rules.system)

    @property
    def notes(self) -> list[str]:
        """Things that are legal, but may not be what the author meant."""
        masked = [f"The scenario sets {key}, which overrides --rules." for key in self.masked]
        return [*masked, *self.remarks, *self.staging.notes]

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        return zone_graph(self.form.map)

    @cached_property
    def staging(self) -> Staging:
        return self.system.stage(self.form, self.rules.settings, atlas_of(self.graph))

    def edited(self, edits: Mapping[str, Any]) -> "Scenario":
        """The same scenario under further edits, written as for `load`'s `set`."""
        source = replace(self.source, edits={**self.source.edits, **edits})
        document = self.form.model_dump(mode="json", exclude_unset=True)
        rules = _apply_edits(document, self.rules, edits)
        with within(file=f"{source.name} (with --set)"):
            return _staged(replace(self, source=source, form=_form(document, rules), rules=rules))

    def __getstate__(self) -> dict[str, Any]:
        """Compiled objects do not pickle, so a worker stages the scenario again."""
        return {key: value for key, value in vars(self).items() if key not in ("graph", "staging")}


def shipped_scenarios() -> dict[str, Path]:
    return shipped("autoplay.experiments", "scenarios")


def load(
    scenario: str | Path, *, rules: str | Path | None = None, set: Mapping[str, Any] | None = None
) -> Scenario:
    """Reads a scenario by its path, or by its name if it ships.

    `rules` replaces the scenario's rules. `set` changes settings (`{"reserve": 0}`) or anything in
    the file (`{"Mara.skills.Fight": 4}`).
    """
    name = str(scenario)
    own_file = Path(name).is_file() if len(name) < 255 else False
    path = locate("scenario", name, Path(), {} if own_file else shipped_scenarios())
    source = Source(name, path.parent, None if rules is None else str(rules), dict(set or {}))
    return from_document(read_table(path), source, file=str(path))


def from_document(document: Table, source: Source, file: str = "") -> Scenario:
    """Consumes `document`, whose top-level keys must be folded."""
    edits = {key: value for key, value in source.edits.items() if fold(key) != "rules"}
    if len(edits) < len(source.edits):
        raise InputError("use --rules to change the rules", "--set")
    rules, masked = _resolve_rules(document, source, file)
    library = Library()
    with within(file=file):
        library.gather_cast(document, source.folder)
    rules = _apply_edits(document, rules, edits)
    with within(file=f"{file} (with --set)" if edits else file), library.naming_homes():
        form = _form(document, rules)
        return _staged(Scenario(source, form, rules, masked, tuple(library.notes)))


def system_for(document: Table, rules: RuleSet) -> System:
    """The kind of scene that a document asks for: by default, its game's fight."""
    marked = (kind for kind in KINDS if kind.game == rules.game and kind.marker in document)
    return next(marked, rules.system)


def _apply_edits(document: Table, rules: RuleSet, edits: Mapping[str, Any]) -> RuleSet:
    """Changes the document in place, and returns the rules as changed."""
    system = system_for(document, rules)
    for key, value in edits.items():
        path = [step.strip() for step in key.split(".")]
        path = path[1:] if fold(path[0]) == "house_rules" and path[1:] else path
        with within("--set"):
            if fold(path[0]) in system.settings.model_fields:
                rules = rules.amended(nested(path, value))
            else:
                keys = [*system.scene.model_fields, *system.settings.model_fields]
                edit_scene(document, path, value, keys)
    return rules


def _form(document: Table, rules: RuleSet) -> SceneForm:
    system = system_for(document, rules)
    _refuse_stray_settings(document, system)
    return system.scene.read(document)


def _staged(scenario: Scenario) -> Scenario:
    _ = scenario.staging  # so that every fault shows now, with the file's name
    return scenario


def _resolve_rules(document: Table, source: Source, file: str) -> tuple[RuleSet, tuple[str, ...]]:
    """Takes `rules`, `[house_rules]` and top-level assumptions out of the document."""
    with within("--rules"):
        replaces = source.rules is not None and extends_a_preset(source.rules, Path())
    own = document.pop("rules", DEFAULT_RULES)
    with within(file=file):
        if not isinstance(own, str):
            raise InputError(f'this takes a name, such as "{DEFAULT_RULES}", or a file', "rules")
        with within("rules"):
            base = own_base = load_rules(own, source.folder)
        if source.rules and replaces:
            base = load_rules(source.rules, Path())
        house = document.pop("house_rules", {})
        if not isinstance(house, dict):
            raise InputError("this should be a table of settings", "house_rules")
        with within("house_rules"):
            rules = base.amended(house)
        settings = base.system.settings.model_fields
        assumed = [
            key for key in document if key in settings and origin_of(settings[key]) == ASSUMED
        ]
        for key in {fold(key) for key in house}.intersection(assumed):
            raise InputError("this is also set under [house_rules]. Keep one.", key)
        rules = rules.amended({key: document.pop(key) for key in assumed})
    if source.rules is None:
        return rules, ()
    if not replaces:
        return load_rules(source.rules, Path(), rules), ()
    before, after = dict(own_base.settings), dict(rules.settings)
    masked = [key for key, value in base.settings if value not in (before.get(key), after[key])]
    return rules, tuple(masked)


def _refuse_stray_settings(document: Table, system: System) -> None:
    for key in document:
        if key in system.settings.model_fields and key not in system.scene.model_fields:
            raise InputError("this is a rule setting. Move it under [house_rules].", key)
