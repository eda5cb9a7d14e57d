"""Plays tabletop role-playing scenes thousands of times, so that people need not guess."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from autoplay.analysis.notebook import Displayable as _Displayable

if TYPE_CHECKING:
    from autoplay.analysis.changes.compare import compare
    from autoplay.analysis.changes.studies import study
    from autoplay.analysis.changes.sweep import sweep
    from autoplay.analysis.exact import solve
    from autoplay.analysis.regress.checking import check_baseline
    from autoplay.analysis.regress.recording import accept_baseline, record_baseline
    from autoplay.analysis.story import play
    from autoplay.analysis.stress.playing import stress
    from autoplay.analysis.stress.repeating import repeat
    from autoplay.analysis.tournament.playing import tournament
    from autoplay.analysis.tuning.tune import tune
    from autoplay.engine.errors import AutoplayError, InputError, StrategyError
    from autoplay.players.strategy import Strategy
    from autoplay.players.views import Choice, Option
    from autoplay.report.pages.saving import write_page
    from autoplay.scenario.importing.importer import import_sheets
    from autoplay.scenario.loading import load
    from autoplay.simulation.model import SceneModel

__all__ = [
    "AutoplayError",
    "Choice",
    "InputError",
    "Option",
    "SceneModel",
    "Strategy",
    "StrategyError",
    "accept_baseline",
    "check_baseline",
    "compare",
    "import_sheets",
    "load",
    "play",
    "record_baseline",
    "repeat",
    "solve",
    "stress",
    "study",
    "sweep",
    "tournament",
    "tune",
    "write_page",
]

# Names load on first use: Mesa takes a second to import, and `--help` must not wait for it.
_HOMES = {
    "AutoplayError": "engine.errors",
    "Choice": "players.views",
    "InputError": "engine.errors",
    "Option": "players.views",
    "SceneModel": "simulation.model",
    "Strategy": "players.strategy",
    "StrategyError": "engine.errors",
    "accept_baseline": "analysis.regress.recording",
    "check_baseline": "analysis.regress.checking",
    "compare": "analysis.changes.compare",
    "import_sheets": "scenario.importing.importer",
    "load": "scenario.loading",
    "play": "analysis.story",
    "record_baseline": "analysis.regress.recording",
    "repeat": "analysis.stress.repeating",
    "solve": "analysis.exact",
    "stress": "analysis.stress.playing",
    "study": "analysis.changes.studies",
    "sweep": "analysis.changes.sweep",
    "tournament": "analysis.tournament.playing",
    "tune": "analysis.tuning.tune",
    "write_page": "report.pages.saving",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'autoplay' has no attribute '{name}'")
    return getattr(import_module(f"autoplay.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


def _draw(document: dict[str, Any]) -> str:
    return str(import_module("autoplay.report.pages.rendering").notebook_page(document))


_Displayable.draw = _draw
