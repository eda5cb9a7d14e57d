"""The commented scenarios that `autoplay new` writes."""

from autoplay.engine.errors import within
from autoplay.engine.names import look_up
from autoplay.scenario.rules import DEFAULT_RULES
from autoplay.systems.registry import SYSTEMS


def template(rules: str | None) -> str:
    templates = {name: path for each in SYSTEMS.values() for name, path in each.templates.items()}
    with within("--rules"):
        return look_up("preset", rules or DEFAULT_RULES, templates).read_text(encoding="utf-8")
