"""What each of a character's options would gain and risk this round, in its side's HEALTH.

Chances and damage are exact. What they are worth, and what unheard enemies will do, are estimates.
"""

# Compiled by mypyc.

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.games.vale.facts.appraisal import Appraisal, Rating
from autoplay.games.vale.facts.damage import HOLD, ILLUSION, Damage, healing
from autoplay.games.vale.facts.hit_values import hit_value
from autoplay.games.vale.facts.odds import chance_to_reach
from autoplay.games.vale.facts.prospects import Prospect, hears
from autoplay.games.vale.facts.stand_offs import waiting_gain
from autoplay.games.vale.rules.melee import always_hits_back
from autoplay.games.vale.rules.numen import most_to_burn, talisman_power
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import CONTEST, MELEE, SHOOT

TALISMAN_PRICE: Final = 0.5  # ours: of each point of its power, which could be kept for later


@final
class Forecast:
    """One character's view of the round. Outside a decision it is worked out anew each time."""

    def __init__(self, characters: list[Character]) -> None:
        self.appraisal: Final = Appraisal(characters)
        self._prospects: Final = vec[Prospect]([Prospect(each) for each in self.appraisal.ratings])
        self.me = characters[0]
        self.mine = self.appraisal.ratings[0]
        self.allies: list[Rating] = []  # `mine` among them
        self.enemies: list[Rating] = []
        self._attackers: Final[list[Prospect]] = []  # those who may be going for `me`
        self._choice: i64 = 0
        self._statement: i64 = 0
        self._melee_answers = vec[float]()  # these two by bonus, as far as they have been asked for
        self._melee_blows = vec[float]()
        self._guard_magic = -1.0  # below 0 until it is worked out
        self._waiting_gain = 0.0
        self._knows_waiting_gain = False

    def look(self, me: Character) -> None:
        game = me.game
        if game.choice_number != 0 and game.choice_number == self._choice and me is self.me:
            return
        self._choice = game.choice_number
        # While intents are stated nothing else changes, unless a house rule reads them.
        statement = game.statement if self._choice != 0 and game.house_rules is None else i64(0)
        if statement == 0 or statement != self._statement:
            self._statement, self._knows_waiting_gain = statement, False
            self.appraisal.update()
            for prospect in self._prospects:
                prospect.forget_places()
        elif me is self.me:
            return  # nobody else has spoken since
        self._hear_intents(me)

    def _hear_intents(self, me: Character) -> None:
        self.me, self.mine = me, self.rating(me)
        self.allies = self.appraisal.standing[me.side]
        self.enemies = self.appraisal.standing[1 - me.side] if self.mine.stands else []
        for enemy in self.enemies:
            self.prospect(enemy).forget_attacks()
        for ally in self.allies:
            it = ally.character
            if it is not me and it.intent.kind in (MELEE, SHOOT, CONTEST) and hears(me, it):
                self._prospects[it.intent.aim].count_attack(ally)
        self._attackers.clear()
        for enemy in self.enemies:
            prospect = self.prospect(enemy)
            prospect.foresee(self.mine, self.allies)
            if prospect.at_me > 0.0:
                self._attackers.append(prospect)
        self._melee_answers, self._melee_blows, self._guard_magic = vec[float](), vec[float](), -1.0

    def prospect(self, rating: Rating) -> Prospect:
        return self._prospects[rating.character.index]

    def rating(self, it: Character) -> Rating:
        return self.appraisal.ratings[it.index]

    # One attack, by or on `me`. A `bonus` is on its own check.

    def _hit_gain(self, damage: Damage, prospect: Prospect) -> float:
        points = hit_value(self.appraisal, damage, prospect.rating, int(prospect.left + 0.5))
        if damage is HOLD or damage is ILLUSION:
            points *= prospect.unhindered
        return max(prospect.survives, 0.01) * prospect.rating.worth * points

    def _landed(self, kind: i64, prospect: Prospect, bonus: i64) -> float:
        attacks = self.mine.on(prospect.rating)
        chance = attacks.chance(kind, bonus - prospect.burns(kind))
        return chance * self._hit_gain(attacks.damage(kind), prospect)

    def _suffered(self, kind: i64, prospect: Prospect, bonus: i64) -> float:
        attacks, mine = prospect.rating.on(self.mine), self.mine
        points = hit_value(self.appraisal, attacks.damage(kind), mine, mine.toughness)
        return attacks.chance(kind, prospect.burns(kind) - bonus) * mine.price * points

    # All who attack `me`

    def _hits_attackers(self, kind: i64) -> bool:
        return kind != SHOOT and self.me.rules.defender_hits and not self.me.sheet.horde

    def _answers(self, kind: i64, bonus: i64) -> float:
        """One who melees or contests also hits each attacker that it beats."""
        if not (self._attackers and self._hits_attackers(kind)):
            return 0.0
        if kind != MELEE:
            return self._sum_answers(kind, bonus)
        for each in range(i64(len(self._melee_answers)), bonus + 1):
            self._melee_answers = append(self._melee_answers, self._sum_answers(kind, each))
        return self._melee_answers[bonus]

    def _sum_answers(self, kind: i64, bonus: i64) -> float:
        gain = 0.0
        for prospect in self._attackers:
            chance = prospect.opposes(kind)
            gain += chance * self._landed(kind, prospect, bonus) if chance > 0.0 else 0.0
        return gain

    def _blows(self, kind: i64, bonus: i64) -> float:
        """The cost of the attacks that a check of this kind opposes."""
        if not self._attackers or kind == SHOOT:
            return 0.0
        if kind != MELEE:
            return self._sum_blows(kind, bonus)
        for each in range(i64(len(self._melee_blows)), bonus + 1):
            self._melee_blows = append(self._melee_blows, self._sum_blows(kind, each))
        return self._melee_blows[bonus]

    def _sum_blows(self, kind: i64, bonus: i64) -> float:
        cost = 0.0
        for prospect in self._attackers:
            chance = prospect.opposes(kind)
            cost += chance * self._suffered(kind, prospect, bonus) if chance > 0.0 else 0.0
        return cost

    def fall_chance(self) -> float:
        """That any one of the attacks which are coming at `me` takes it out."""
        stands = 1.0
        for prospect in self._attackers:
            attacks = prospect.rating.on(self.mine)
            damage = attacks.damage(prospect.kind)
            fells = damage.at_least(self.mine.toughness)
            if fells > 0.0 and damage is not HOLD and damage is not ILLUSION:
                stands *= 1.0 - prospect.at_me * attacks.chance(prospect.kind, 0) * fells
        return 1.0 - stands

    # Attacking

    def _meets(self, kind: i64, prospect: Prospect) -> float:
        """The chance that going for it gives `me` a blow that answering its attack would not."""
        reaches = chance_to_reach(self.me, prospect.zone) if kind == MELEE else 1.0
        return reaches * (1.0 - prospect.opposes(kind)) if self._hits_attackers(kind) else reaches

    def gain(self, kind: i64, enemy: Rating, bonus: i64) -> float:
        """Over only defending."""
        if self.mine.on(enemy).damage(kind).mean == 0.0:
            return 0.0
        prospect = self.prospect(enemy)
        gain = self._meets(kind, prospect) * self._landed(kind, prospect, bonus)
        if kind == MELEE and always_hits_back(self.me):
            return gain
        return gain + self._answers(kind, bonus)

    def exposure(self, kind: i64, enemy: Rating) -> float:
        """The chance that attacking it gives it a blow at `me` that it would not have had."""
        it, prospect = enemy.character, self.prospect(enemy)
        if not self._hits_attackers(kind) or (kind == MELEE and it.sheet.horde):
            return 0.0
        if prospect.kind == kind or (kind == MELEE and always_hits_back(it)):
            return self._meets(kind, prospect)
        return 0.0

    def risk(self, kind: i64, enemy: Rating, bonus: i64) -> float:
        exposure = self.exposure(kind, enemy)
        return exposure * self._suffered(kind, self.prospect(enemy), bonus) if exposure else 0.0

    def close_gain(self, enemy: Rating) -> float:
        """Of its usual attack, once it is near enough."""
        attacks = self.mine.on(enemy)
        if attacks.usual == 0.0:
            return 0.0
        damage = attacks.damage(attacks.usual_kind)
        return attacks.usual / damage.mean * self._hit_gain(damage, self.prospect(enemy))

    # Moving, or not

    def evasion_gain(self, zone: i64) -> float:
        """The cost of the melee attacks on `me` that would fall short if it went to the zone."""
        gain = 0.0
        for prospect in self._attackers:
            if prospect.rating.character.route_to(zone).distance > 1:
                gain += prospect.opposes(MELEE) * self._suffered(MELEE, prospect, 0)
        return gain

    def waiting_gain(self) -> float:
        if not self._knows_waiting_gain:
            self._waiting_gain, self._knows_waiting_gain = waiting_gain(self.appraisal), True
        return self._waiting_gain if self.me.side == PARTY else -self._waiting_gain

    # Magic and Elixirs

    def _outcome(self, kind: i64, enemy: Rating | None, bonus: i64) -> float:
        """All that the bonus bears on. With no enemy, `me` only defends."""
        outcome = -self._blows(kind, bonus)
        if enemy is not None:
            outcome += self.gain(kind, enemy, bonus) - self.risk(kind, enemy, bonus)
        return outcome

    def bonus_gain(self, promised: i64, more: i64) -> float:
        """What `more` on its check would deal or save, given that the check is rolled."""
        me, kind, enemy, rolled = self.me, self.me.intent.kind, None, 0.0
        if kind in (MELEE, SHOOT, CONTEST) and me.can_attack():
            enemy = self.rating(me.target())
            rolled = chance_to_reach(me, self.prospect(enemy).zone) if kind == MELEE else 1.0
        else:
            kind = MELEE
        for prospect in self._attackers:
            rolled += (1.0 - rolled) * prospect.opposes(kind)
        if rolled == 0.0:
            return 0.0
        gain = self._outcome(kind, enemy, promised + more) - self._outcome(kind, enemy, promised)
        return gain / rolled

    def _best_magic(self, kind: i64, enemy: Rating | None, most: i64) -> float:
        talisman = talisman_power(self.me)
        price = self.mine.price * float(self.me.rules.burn_cost)
        best = plain = self._outcome(kind, enemy, 0)
        for bonus in range(i64(1), most + 1):
            unburned = min(bonus, talisman)
            cost = TALISMAN_PRICE * float(unburned) + price * float(bonus - unburned)
            best = max(best, self._outcome(kind, enemy, bonus) - cost)
        return best - plain

    def magic_gain(self, kind: i64, enemy: Rating) -> float:
        """What the best use of NUMEN and a talisman adds to an attack, beyond its use on guard."""
        most = most_to_burn(self.me) + talisman_power(self.me)
        if most == 0 or self.mine.on(enemy).damage(kind).mean == 0.0:
            return 0.0
        if self._guard_magic < 0.0:
            self._guard_magic = self._best_magic(MELEE, None, most)
        return self._best_magic(kind, enemy, most) - self._guard_magic

    def drink_gain(self) -> float:
        return self.mine.price * healing(self.me).mean_up_to(self.me.healable())


def forecast_for(me: Character) -> Forecast:
    game = me.game
    # A house rule's modifier may read a fact while the kept forecast is being worked out.
    keep = game.house_rules is None or game.choice_number != 0
    forecast = game.fact_cache if keep else None
    if not isinstance(forecast, Forecast):
        forecast = Forecast(list(game.characters))
        if keep:
            game.fact_cache = forecast
    forecast.look(me)
    return forecast
