"""How dangerous each character is, and the caches that let a fact be worked out only once."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import ABSENT
from autoplay.games.fate.facts.forecasts import AttackForecast, best_attack
from autoplay.games.fate.state.roll import ATTACK
from autoplay.games.fate.state.sheet import Method, Sheet
from autoplay.games.fate.state.skills import sight_to
from autoplay.games.fate.state.stress import has
from autoplay.games.fate.state.stunts import ON_ROLL

if TYPE_CHECKING:
    from autoplay.games.fate.state.character import Character

# Ours: a fighter's rolls tend to get about a shift from invokes, and anyone can lend a little.
USUAL_INVOKES: Final = 1.0
LEAST_DANGER: Final = 0.5


@final
class Memo:
    """A number that holds for the decision at hand. Outside a decision it is never fresh."""

    def __init__(self) -> None:
        self.value: i64 = 0
        self._choice: i64 = 0

    def is_fresh(self, me: Character) -> bool:
        return self._choice == me.game.choice_number and self._choice != 0

    def keep(self, me: Character, value: i64) -> i64:
        self.value, self._choice = value, me.game.choice_number
        return value


@final
class TeamAppraisal:
    """A cache of facts about a whole side."""

    def __init__(self) -> None:
        self.banked: Final = Memo()
        self.toughness: Final = Memo()
        self.toughest: i64 = 0  # worked out with `toughness`
        self.most_urgent: Final = Memo()


@final
class Appraisal:
    """A cache of facts about one character."""

    def __init__(self) -> None:
        self.best_harm: Final = Memo()
        self.exposure: Final = Memo()
        self.odds: Final = Memo()
        self.shaping_gain: Final = Memo()
        self.exploiting_gain: Final = Memo()
        self.danger_per_toughness: Final = Memo()
        self._attacks = vec[AttackForecast | None]()  # by the target's index
        self._attacks_in = vec[i64]()
        self._danger_after: i64 = -1
        self._danger_members: i64 = 0
        self._danger = 0.0

    def changing_danger(self, me: Character, sheet_changes: i64) -> float:
        """Where triggers change sheets, so that the figure on its profile would go stale."""
        if sheet_changes != self._danger_after or me.members != self._danger_members:
            self._danger_after, self._danger_members = sheet_changes, me.members
            self._danger = _danger_now(me)
        return self._danger

    def attack_on(self, me: Character, target: Character) -> AttackForecast | None:
        """From where `me` stands."""
        now, place = me.game.choice_number, target.index
        while len(self._attacks_in) <= place:
            self._attacks = append(self._attacks, None)
            self._attacks_in = append(self._attacks_in, 0)
        if now == 0 or now != self._attacks_in[place]:
            attack = best_attack(me, me.profile.attacks, target, sight_to(me, target.zone))
            self._attacks[place], self._attacks_in[place] = attack, now
        return self._attacks[place]


def urgency(it: Character) -> i64:
    """Its danger for each point of toughness, in percent of the highest on its side.

    Taking enemies out in this order lets them deal the least harm.
    """
    most = it.team.appraisal.most_urgent
    if not most.is_fresh(it):
        highest: i64 = 1
        for each in it.team.members:
            if each.standing:
                highest = max(highest, _danger_per_toughness(each))
        most.keep(it, highest)
    return min((200 * _danger_per_toughness(it) + most.value) // (2 * most.value), 100)


def _danger_per_toughness(it: Character) -> i64:
    """In millionths."""
    memo = it.appraisal.danger_per_toughness
    if memo.is_fresh(it):
        return memo.value
    return memo.keep(it, i64(1e6 * danger(it) / float(max(it.toughness(), 1))))


def danger(it: Character) -> float:
    """The shifts that it deals an average enemy in an exchange, going by the sheets alone."""
    profile, script = it.profile, it.game.script
    if script is not None and script.changing:
        return it.appraisal.changing_danger(it, script.sheet_changes)
    if profile.danger == 0.0:
        profile.danger = _danger_now(it)
    return profile.danger


def _danger_now(it: Character) -> float:
    rivals = [each.sheet for each in it.enemy.members]
    totals = [
        sum([_harm_on_paper(it, method, rival) for rival in rivals]) / max(len(rivals), 1)
        for method in it.profile.attacks
        if method.stunt is None or method.stunt.always_on
    ]
    return float(it.sheet.actions) * (max([0.0, *totals]) + LEAST_DANGER)


def _harm_on_paper(it: Character, method: Method, rival: Sheet) -> float:
    edge = float(it.rank(method.skill) - max([rival.rank(skill) for skill in method.defenses]))
    for stunt in it.sheet.stunts:
        usual = stunt.trigger == ON_ROLL and not stunt.optional and not stunt.for_allies
        if (
            usual
            and has(stunt.phases, it.phase)
            and stunt.covers(ATTACK)
            and stunt.suits(method.skill, None)
        ):
            edge += float(stunt.bonus) * stunt.applies.mean
    odds, needs = it.rules.odds_against(rival.side), -edge - USUAL_INVOKES
    rating = float(it.sheet.weapon[method.harm] - rival.armor[method.harm])
    return odds.beyond(needs - min(rating, 0.0)) + max(rating, 0.0) * odds.at_least(needs)


def strength(side: list[Character]) -> float:
    """As in Lanchester's square law: the harm that they deal, times the harm that they can take."""
    deals = takes = 0.0
    for each in side:
        if each.standing or (each.status == ABSENT and not each.on_call):
            deals += danger(each)
            takes += float(each.toughness())
    return deals * takes
