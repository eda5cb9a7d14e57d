"""Everything that a scenario fixes before the first roll."""

# Compiled by mypyc.

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.names import fold
from autoplay.engine.objective import NOWHERE, Objective
from autoplay.engine.zones import ZoneMap
from autoplay.games.vale.state.gear import Weapon
from autoplay.games.vale.state.settings import Rules
from autoplay.games.vale.state.sheet import WRAITH, Sheet

NOBODY: Final = -1


@final
class RequiredCheck:
    """An unopposed check that the scene asks for. A Specialty of the same name helps."""

    def __init__(self, name: str, skill: i64, difficulty: i64) -> None:
        self.name: Final = name
        self.specialty: Final = fold(name)
        self.skill: Final = skill
        self.difficulty: Final = difficulty


@final
class Task:
    """A check that the objective asks for while the fight goes on."""

    def __init__(self, index: i64, check: RequiredCheck, zone: i64) -> None:
        self.index: Final = index
        self.bit: Final[i64] = 1 << index
        self.name: Final = check.name
        self.check: Final = check
        self.zone: Final = zone

    def can_be_done_in(self, zone: i64) -> bool:
        return self.zone in (NOWHERE, zone)


@final
class Hazard:
    def __init__(self, index: int, harm: Weapon, warning: RequiredCheck | None) -> None:
        self.bit: Final[i64] = 1 << index
        self.harm: Final = harm
        self.warning: Final = warning
        self.constant = False  # strikes in every round, and not only on entering
        self.once = False
        self.hidden = True
        self.spares: i64 = NOBODY


@final
class Zone:
    def __init__(self, index: i64, name: str) -> None:
        self.index: Final = index
        self.name: Final = name
        self.cover: i64 = 0
        self.hazards: Final[list[Hazard]] = []
        self.neighbours: Final[list[Zone]] = []
        self.toward = vec[i64]()  # by destination: the next zone on a shortest way there


@final
class Setup:
    def __init__(
        self,
        rules: Rules,
        skills: list[str],
        sheets: list[Sheet],
        zone_map: ZoneMap,
        zones: list[Zone],
        obstacles: list[RequiredCheck],
        surprised: i64,
        surprise: RequiredCheck,
        objective: Objective[Task],
    ) -> None:
        self.rules: Final = rules
        self.skills: Final = skills
        self.skill_numbers: Final = {fold(name): index for index, name in enumerate(skills)}
        self.sheets: Final = sheets
        self.zone_map: Final = zone_map
        self.routes: Final = zone_map.routes(0)  # obstacles are crossed; only a trigger clears one
        self.install_script: Callable[[Any], None] | None = None  # on each new fight
        self.zones: Final = vec[Zone](zones)
        self.hazardous: Final = any(zone.hazards for zone in zones)
        self.tempts_fate = self.hazardous  # Fate Checks can be made
        self.draining: Final = any(sheet.kind == WRAITH for sheet in sheets)
        self.obstacles: Final = obstacles
        self.surprised: Final = surprised
        self.surprise: Final = surprise
        self.slowest_pace: Final[i64] = max([sheet.pace for sheet in sheets])
        self.objective: Final = objective

    def horizon(self) -> i64:
        """The last round whose number matters to a rule, or 0."""
        rounds = [int(sheet.arrives) for sheet in self.sheets if sheet.arrives > 1]
        return max([self.objective.hold_out, self.objective.within, *rounds])
