"""The commented scenarios that `autoplay new` writes."""

import re

from autoplay.engine.errors import within
from autoplay.engine.names import look_up
from autoplay.scenario.rules import DEFAULT_RULES, presets, read_rules
from autoplay.systems.registry import SYSTEMS


def template(rules: str | None) -> str:
    """A preset without a template of its own borrows that of the preset it extends."""
    templates = {name: path for each in SYSTEMS.values() for name, path in each.templates.items()}
    with within("--rules"):
        preset = look_up("preset", rules or DEFAULT_RULES, presets())
    path = templates.get(preset.stem) or templates[str(read_rules(preset)[0].extends)]
    return re.sub(
        r'(?m)^rules = ".*"', f'rules = "{preset.stem}"', path.read_text(encoding="utf-8")
    )
