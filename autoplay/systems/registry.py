"""The games that ship."""

from autoplay.systems.fate.kinds import FATE_KINDS
from autoplay.systems.fate.system import FATE
from autoplay.systems.system import System
from autoplay.systems.vale.system import SHADOW_VALE

SYSTEMS: dict[str, System] = {system.game: system for system in (FATE, SHADOW_VALE)}
KINDS: list[System] = [*FATE_KINDS]  # a game's further kinds of scene, each with its marker
