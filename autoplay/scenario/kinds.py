"""Which kind of scene a document asks for."""

from dataclasses import replace

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError
from autoplay.files.forms import as_list
from autoplay.files.toml import Table
from autoplay.games.adventure.schema import MARKER
from autoplay.games.base_forms import ASSUMED, SceneForm, origin_of
from autoplay.games.documents import get
from autoplay.games.game_system import GameSystem
from autoplay.games.registry import KINDS
from autoplay.scenario.rules import RuleSet

_SCENARIO_KEYS = {*SIDES, "map", "rules", "house_rules", "include", MARKER}


def is_a_scenario(document: Table) -> bool:
    """As opposed to a rules file or a strategy."""
    return not document.keys().isdisjoint([*_SCENARIO_KEYS, *(kind.marker for kind in KINDS)])


def system_for(document: Table, rules: RuleSet) -> GameSystem:
    """By default, its game's fight. Of an adventure's, only the form is to be relied on."""
    if MARKER in document:
        return replace(rules.system, scene=rules.system.require_adventures().form, marker=MARKER)
    marked = (kind for kind in KINDS if kind.game == rules.game and kind.marker in document)
    return next(marked, rules.system)


def system_of(form: SceneForm, rules: RuleSet) -> GameSystem:
    return next((kind for kind in KINDS if kind.scene is type(form)), rules.system)


def read_form(document: Table, rules: RuleSet) -> SceneForm:
    system = system_for(document, rules)
    for key in document:
        if key in system.settings.model_fields and key not in system.scene.model_fields:
            raise InputError("this is a rule setting. Move it under [house_rules].", key)
    return system.scene.read(without_stand_ins(document, system), rules.settings)


def take_assumptions(document: Table, rules: RuleSet) -> Table:
    """Takes out the settings that may stand beside a scene's own keys."""
    settings = rules.system.settings.model_fields
    keys = [key for key in document if key in settings and origin_of(settings[key]) == ASSUMED]
    return {key: document.pop(key) for key in keys}


def without_stand_ins(document: Table, system: GameSystem) -> Table:
    """A stand-in goes once its side has anybody else, or if the scene has no such side."""
    kept = dict(document)
    for side in SIDES:
        entries = as_list(document.get(side, []))
        real = [entry for entry in entries if get(entry, "stand_in") is not True]
        if real and len(real) < len(entries):
            kept[side] = real
        elif entries and not real and side not in system.scene.model_fields:
            del kept[side]
    return kept
