"""A party between fights: food, Healers, repairs and XP (Shadow Vale, "Healing").

Ours: how food is shared, a Healer's speed, purging Darkmetal, repairs and restocking.
"""

# Compiled by mypyc.

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.game import Game
from autoplay.engine.state_codec import StateCodec
from autoplay.games.adventure.downtime import Downtime
from autoplay.games.vale.adventure.choices import DRINK, GO_WITHOUT, MEAL
from autoplay.games.vale.adventure.downtime_rules import HOURS_A_DAY, DowntimeRules, Rest
from autoplay.games.vale.adventure.party_member import PartyMember, spend_xp
from autoplay.games.vale.rules.fight import Fight
from autoplay.games.vale.rules.intents import drink_elixir
from autoplay.games.vale.rules.opening import roll_character
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.effects import BEAST, LASTING, OWN_SHAPE
from autoplay.games.vale.state.sheet import FOLK, INFERNAL


@final
class ValeDowntime(Downtime):
    def __init__(self, new_game: Callable[[], Game], rules: DowntimeRules) -> None:
        party_game = new_game()
        assert isinstance(party_game, Fight)
        party = [PartyMember(me) for me in party_game.party.members]
        super().__init__(party_game, party)
        self.rules: Final = rules
        self.party: Final = party
        self.food = rules.food

    def close_scene(self, scene: Game, stop: i64) -> None:
        for each in self.party:
            me = each.me
            if me.sheet.kind == INFERNAL and me.healable() > 0:
                me.game.log_event("regenerates", me, None, me.healable())
                me.health += me.healable()

    def pause(self, stop: i64, step: i64) -> bool:
        for each in self.party:
            if not each.me.ready:  # one to a step, as it may roll many dice
                roll_character(each.me)
                each.time_new_injuries()
                return False
        rest = self.rules.rests.get(int(stop))
        if rest is not None:
            self._rest(rest)
        for each in self.party:
            if each.me.sheet.player:
                each.xp += self.rules.awards[int(stop)]
                spend_xp(each, self.rules, self.council)
            each.me.effects.forget_if_over()
            each.me.refresh()
        return True

    def _rest(self, rest: Rest) -> None:
        healer = rest.healer or any(
            t.is_fit() and t.me.name in self.rules.healers for t in self.party
        )
        for each in self.party:
            _change_back(each.me)
            each.mend_for(rest.hours * self.rules.healer_speed if healer else rest.hours)
            if healer:
                self._purge(each.me, rest.hours)
            if rest.repairs:
                _repair(each.me)
            if rest.restock:
                _restock(each.me)
        least = self.rules.food if rest.restock else i64(0)
        self.food = max(self.food, least) + rest.food
        self._eat(rest.hours)
        self.food = max(self.food, least)
        self._repack()

    def _repack(self) -> None:
        """The food of those who set out encumbered is eaten first, and replaced last."""
        gone = max(self.rules.food - self.food, 0)
        for each in self.party:
            me, load = each.me, each.me.sheet.load
            if load is not None:
                me.food = max(load.food - gone, 0)
                gone -= load.food - me.food
                me.refresh_after_using_things()

    def _purge(self, me: Character, hours: i64) -> None:
        """Darkmetal's wounds, once treated, heal with food as any others do."""
        effects = me.effects
        if effects.poisoned == LASTING:
            effects.poisoned = effects.poison = 0
            me.game.log_event("purged", me, None, 0)
        treated = min(effects.dark_wounds, hours // HOURS_A_DAY * self.rules.dark_healing)
        if treated > 0:
            effects.dark_wounds -= treated
            me.game.log_event("cleansed", me, None, treated)

    def _diners(self, hours: i64) -> list[Character]:
        """Those who are hurt and choose to eat. They may drink Elixirs first."""
        diners = [t.me for t in self.party if t.me.sheet.kind == FOLK and t.me.healable() > 0]
        for me in sorted(diners, key=lambda each: each.health):
            while me.healable() > 0 and self.council.is_asked(MEAL, me):
                known = {"food": int(self.food), "hours": int(hours), "hungry": len(diners) - 1}
                answer = self.council.ask(MEAL, me, known | {DRINK.needs: int(me.elixirs)})
                if answer is not DRINK:
                    if answer is GO_WITHOUT:
                        diners.remove(me)
                        me.game.log_event("goes without", me, None, 0)
                    break
                drink_elixir(me)
        return diners

    def _eat(self, hours: i64) -> None:
        """A unit an hour each. The food is shared, and goes first to whoever has least HEALTH."""
        meals = vec[i64]([0 for _ in self.party])
        diners = self._diners(hours)
        while self.food > 0:
            weakest: Character | None = None
            for me in diners:
                hungry = me.healable() > 0 and meals[me.index] < hours
                if hungry and (weakest is None or me.health < weakest.health):
                    weakest = me
            if weakest is None:
                break
            self.food -= 1
            meals[weakest.index] += 1
            weakest.health += min(self.rules.food_heals, weakest.healable())
        for me in [each.me for each in self.party if meals[each.me.index] > 0]:
            self.party_game.log_event("eats", me, None, meals[me.index], str(me.health))

    def serialize(self, codec: StateCodec) -> None:
        self.food = codec.field(self.food)
        for each in self.party:
            each.serialize(codec)

    def write_gauges(self, member: Actor, row: vec[i64]) -> vec[i64]:
        return append(self.party[member.index].write_gauges(row), self.food)


def _change_back(me: Character) -> None:
    """It costs what it would in a fight, but never the last point of HEALTH."""
    effects = me.effects
    if effects.shape == BEAST:
        cost = max(min(effects.shape_power * me.rules.shape_cost, me.health - 1), 0)
        me.health -= cost
        effects.shape, effects.shape_power = OWN_SHAPE, 0
        me.game.log_event("revert", me, None, cost)


def _repair(me: Character) -> None:
    if me.effects.weapon_wear + me.effects.armor_wear > 0:
        me.effects.weapon_wear = me.effects.armor_wear = 0
        me.game.log_event("repaired", me, None, 0)


def _restock(me: Character) -> None:
    me.elixirs, me.talismans_used = me.sheet.elixirs, 0
    if me.sheet.bow is not None:
        me.ammo = me.sheet.bow.ammo
