"""The settings as plain attributes, which compiled rules read at native speed.

`fate.settings` bounds and documents each of them.
"""

# Compiled by mypyc.

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.dice import Die, chance
from autoplay.engine.odds import Odds, odds_alone, odds_opposed
from autoplay.games.adventure.context import AdventureContext
from autoplay.games.copied_settings import copy_fields
from autoplay.games.fate.state.fate_dice import D6_LESS_D6, MOST_SHOWN, fate_dice

if TYPE_CHECKING:
    from autoplay.games.fate.settings import FateSettings

NO_CAP: Final = 10_000
MANY: Final = 99


def percent(share: str) -> int:
    return int(share.removesuffix("%"))


def odds(share: str) -> Die:
    return chance(percent(share))


@dataclass(init=False, repr=False, eq=False)
class _Copied:
    """The settings that the rules read just as they are written. They are filled in by name."""

    round_limit: i64
    reserve: i64
    idea_penalty: float
    invoke_bonus: i64
    rerolls: bool
    paid_with_free: bool
    scopes: bool
    invokes_raise_difficulty: bool
    npcs_keep_hostile_payouts: bool
    gm_points_per_player: i64
    boosts: bool
    spin: i64
    compel_penalty: i64
    compels_stall: bool
    advantage_difficulty: i64
    advantage_invokes: i64
    style_invokes: i64
    exploit_known: bool
    failed_discovery: str
    overcome_is_defended: bool
    tie_may_fail: bool
    minor_cost: str
    serious_cost: str
    removal_difficulty: i64
    full_defense_bonus: i64
    full_defense_focus: bool
    full_defense_boost: bool
    defend_others: bool
    teamwork_bonus: i64
    teamwork_rank: i64
    teamwork_capped_by_skill: bool
    free_moves: i64
    sprint_zones: i64
    sprint_difficulty: i64
    clearing_difficulty: i64
    blocking: bool
    consequence_invokes: i64
    hit_bands: list[int]
    ratings_count_for_style: bool
    concession_points: i64
    points_per_consequence: i64
    overflow: bool
    healing_difficulty: i64
    self_healing_difficulty: i64
    prayer_bonus: i64
    prayer_style_bonus: i64
    tied_prayer_bonus: i64
    weave_invokes: i64
    npcs_act_together: bool
    tied_order: str


@final
class Rules(_Copied):
    """Adds what is worked out from the other settings."""

    def __init__(self, settings: FateSettings) -> None:
        self.adventure: Final = AdventureContext()
        count = int(settings.dice[:-2]) if settings.dice.endswith("dF") else 4
        self.dice_count: Final[i64] = count
        self.die: Final[Die] = D6_LESS_D6 if settings.dice == "d6-d6" else fate_dice(count)
        self.coloured_dice: Final = settings.ratings == "red and blue dice"
        self.shows_each_die: Final[bool] = count <= MOST_SHOWN and not self.coloured_dice
        self.odds: Final = odds_alone(self.die)
        self._opposed_odds: Final = odds_opposed(self.die)
        self.deck: Final[i64] = settings.reshuffle_after if settings.dice == "deck" else 0
        self.party_defends_static: Final = settings.static_defense == "all"
        self.foes_defend_static: Final = settings.static_defense != "off"
        self.ties_meet_difficulty: Final = settings.ties == "meet the difficulty"
        self.style: Final[i64] = settings.style_margin
        self.aspect_fit: Final = odds(settings.aspect_fit)
        self.hostile_fit: Final = chance(
            min(percent(settings.hostile_fit), percent(settings.aspect_fit))
        )
        self.opposed_advantages: Final = odds(settings.opposed_advantages)
        self.caps_advantages: Final = settings.advantages is not None
        self.advantages: Final[i64] = MANY if settings.advantages is None else settings.advantages
        self.no_bands: Final[list[int]] = []
        self.field_bonus: Final[i64] = settings.field_bonus
        self.noncombat_compel_chance: Final = odds(settings.noncombat_compel_chance)
        self.noncombat_compels: Final = percent(settings.noncombat_compel_chance) > 0
        self.compel_chance: Final = odds(settings.compel_chance)
        fits = [settings.approach_fit, settings.foes_approach_fit]
        self.approach_fit: Final = [odds(fit) for fit in fits]  # by side
        self.approaches_vary: Final = fits != ["100%", "100%"]
        self.invoke_cap: Final[i64] = settings.invoke_cap or NO_CAP
        self.hostile_paid_later: Final = settings.hostile_payout == "scene end"
        self.hostile_paid_at_once: Final = settings.hostile_payout == "at once"
        self.boosts_lapse: Final = settings.boosts_last == "next turn"
        self.share_in_zone: Final = settings.share_boosts != "nobody"
        self.share_anywhere: Final = settings.share_boosts == "all allies"
        self.compels_between: Final = settings.compel_points == "between the two"
        self.failed_advantage_backfires: Final = settings.failed_advantage == "enemy invoke"
        self.failed_exploit_backfires: Final = settings.failed_exploit == "enemy invoke"
        self.tied_discovery_reveals: Final = settings.tied_discovery == "reveals"
        self.full_defense: Final = settings.full_defense == "action"
        self.full_defense_ends_with_exchange: Final = settings.full_defense_lasts == "exchange"
        self.full_defense_declared: Final = settings.full_defense == "declared"
        self.teamwork_cap: Final[i64] = settings.teamwork_cap or NO_CAP
        self.sprint_spends_shifts: Final = settings.sprint == "spend shifts"
        self.moves_with_any_action: Final = settings.free_move_with == "any action"
        self.consequences_per_hit: Final[i64] = settings.consequences_per_hit or NO_CAP
        self.backfire_from_target: Final = settings.backfire_from == "the target"
        self.elective_order: Final = settings.turn_order == "elective"
        self.surprise_stalls: Final = settings.surprise != "no defense"
        self.surprise_exposes: Final = settings.surprise != "no action"
        copy_fields(settings, self)

    def odds_against(self, side: i64) -> Odds:
        """Of the dice's part in the margin, when one of this side opposes a roll."""
        static = self.party_defends_static if side == PARTY else self.foes_defend_static
        return self.odds if static else self._opposed_odds

    def capped_teamwork(self, bonus: i64, rank: i64) -> i64:
        bonus = min(bonus, self.teamwork_cap)
        return min(bonus, max(rank, 0)) if self.teamwork_capped_by_skill else bonus
