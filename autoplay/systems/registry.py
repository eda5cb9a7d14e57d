"""The games that ship."""

from autoplay.systems.fate.system import FATE
from autoplay.systems.system import System

SYSTEMS: dict[str, System] = {system.game: system for system in (FATE,)}
