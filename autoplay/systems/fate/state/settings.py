"""The settings as plain attributes, which compiled rules read at native speed.

`schema.settings` bounds and documents each of them.
"""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from autoplay.engine.dice import Die, chance

if TYPE_CHECKING:
    from autoplay.systems.fate.schema.settings import FateSettings

_FUDGE: Final = list(product((-1, 0, 1), repeat=4))
FOUR_DF: Final = Die(
    [sum(dice) for dice in _FUDGE], ["".join(["-0+"[die + 1] for die in dice]) for dice in _FUDGE]
)
NO_CAP: Final = 10_000


def odds(share: str) -> Die:
    return chance(int(share.removesuffix("%")))


@final
class Rules:
    def __init__(self, settings: FateSettings) -> None:
        self.die: Final = FOUR_DF
        self.style: Final[i64] = settings.style_margin
        self.round_limit: Final[i64] = settings.round_limit

        self.reserve: Final[i64] = settings.reserve
        self.aspect_fit: Final = odds(settings.aspect_fit)
        self.compel_chance: Final = odds(settings.compel_chance)
        self.advantages: Final[i64] = settings.advantages

        self.invoke_bonus: Final[i64] = settings.invoke_bonus
        self.invoke_cap: Final[i64] = settings.invoke_cap or NO_CAP
        self.rerolls: Final = settings.rerolls
        self.hostile_paid_later: Final = settings.hostile_payout == "scene end"
        self.hostile_paid_at_once: Final = settings.hostile_payout == "at once"
        self.npcs_keep_hostile_payouts: Final = settings.npcs_keep_hostile_payouts
        self.gm_points_per_player: Final[i64] = settings.gm_points_per_player
        self.boosts: Final = settings.boosts
        self.boosts_lapse: Final = settings.boosts_last == "next turn"
        self.share_boosts: Final = settings.share_boosts
        self.compel_penalty: Final[i64] = settings.compel_penalty
        self.compels_stall: Final = settings.compels_stall

        self.advantage_difficulty: Final[i64] = settings.advantage_difficulty
        self.advantage_invokes: Final[i64] = settings.advantage_invokes
        self.style_invokes: Final[i64] = settings.style_invokes
        self.failed_advantage_backfires: Final = settings.failed_advantage == "enemy invoke"
        self.minor_cost: Final[str] = settings.minor_cost
        self.serious_cost: Final[str] = settings.serious_cost
        self.removal_difficulty: Final[i64] = settings.removal_difficulty
        self.full_defense_bonus: Final[i64] = settings.full_defense_bonus
        self.full_defense: Final = settings.full_defense == "action"
        self.full_defense_ends_with_exchange: Final = settings.full_defense_lasts == "exchange"
        self.defend_others: Final = settings.defend_others
        self.teamwork_bonus: Final[i64] = settings.teamwork_bonus
        self.teamwork_rank: Final[i64] = settings.teamwork_rank
        self.teamwork_cap: Final[i64] = settings.teamwork_cap or NO_CAP

        self.free_moves: Final[i64] = settings.free_moves
        self.sprint_zones: Final[i64] = settings.sprint_zones
        self.sprint_difficulty: Final[i64] = settings.sprint_difficulty
        self.clearing_difficulty: Final[i64] = settings.clearing_difficulty
        self.blocking: Final = settings.blocking

        self.consequence_invokes: Final[i64] = settings.consequence_invokes
        self.ratings_count_for_style: Final = settings.ratings_count_for_style
        self.concession_points: Final[i64] = settings.concession_points
        self.points_per_consequence: Final[i64] = settings.points_per_consequence
        self.overflow: Final = settings.overflow

        self.npcs_act_together: Final = settings.npcs_act_together
        self.tied_order: Final[str] = settings.tied_order
        self.surprise_stalls: Final = settings.surprise != "no defense"
        self.surprise_exposes: Final = settings.surprise != "no action"
