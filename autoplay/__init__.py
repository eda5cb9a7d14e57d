"""Plays tabletop role-playing scenes thousands of times, so that people need not guess."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from autoplay.analysis.exact import solve
    from autoplay.analysis.repeating import repeat
    from autoplay.analysis.story import play
    from autoplay.analysis.stress import stress
    from autoplay.engine.errors import AutoplayError, InputError, StrategyError
    from autoplay.players.strategy import Strategy
    from autoplay.players.views import Choice, Option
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
    "load",
    "play",
    "repeat",
    "solve",
    "stress",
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
    "load": "scenario.loading",
    "play": "analysis.story",
    "repeat": "analysis.repeating",
    "solve": "analysis.exact",
    "stress": "analysis.stress",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'autoplay' has no attribute '{name}'")
    return getattr(import_module(f"autoplay.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
