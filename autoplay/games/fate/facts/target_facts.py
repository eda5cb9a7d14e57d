"""What a strategy may know about the targets that are not characters."""

# Compiled by mypyc.

from typing import Final, cast

from mypy_extensions import i64

from autoplay.engine.objective import NOWHERE
from autoplay.engine.vocabulary import Fact
from autoplay.games.fate.facts.character_facts import disable_edge
from autoplay.games.fate.facts.forecasts import wound_chance
from autoplay.games.fate.facts.position_facts import (
    count_in,
    effort_to_objective,
    enemy_within,
    exposure,
    nearest_enemy,
    objective_zone,
)
from autoplay.games.fate.rules.overcoming_skill import rating, spell_to_cast
from autoplay.games.fate.state.aspects import BOOST, Aspect, Zone
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.questions import Share, SkillChoice, StuntOffer
from autoplay.games.fate.state.setup import Obstacle, Task
from autoplay.games.fate.state.sheet import HOPELESS, MENTAL, Method, Slot
from autoplay.games.fate.state.skills import best_rank, edge, rank_with_stunts
from autoplay.games.fate.state.stress import Absorption
from autoplay.games.fate.state.stunts import ON_ROLL, StuntState

WORTH_COVERING: Final = 0.2  # ours: how much less likely a bodyguard must be to be wounded


class AspectFact(Fact[Character, Aspect]):
    pass


class AspectBoost(AspectFact):
    about = "It is a boost."

    def read(self, me: Character, it: Aspect) -> i64:
        return it.origin == BOOST


class AspectLapsing(AspectFact):
    about = "It is a boost of yours that will lapse as this turn ends."

    def read(self, me: Character, it: Aspect) -> i64:
        is_due = me.rules.boosts_lapse and me.effort.acting and me.boosts() > me.new_boosts
        return it is me.boost and is_due


class AspectConsequence(AspectFact):
    about = "It is a consequence."

    def read(self, me: Character, it: Aspect) -> i64:
        return it.is_consequence


class AspectHostile(AspectFact):
    about = "It is on an enemy, who is owed the point if you pay."

    def read(self, me: Character, it: Aspect) -> i64:
        return it.is_on_enemy_of(me)


class AspectMine(AspectFact):
    about = "It is on you."

    def read(self, me: Character, it: Aspect) -> i64:
        return it.holder.bearer is me


class AspectWeakness(AspectFact):
    about = "It serves only the other side, as your trouble does."

    def read(self, me: Character, it: Aspect) -> i64:
        return it.barred == me.side


class AspectHidden(AspectFact):
    about = "It has yet to be discovered."

    def read(self, me: Character, it: Aspect) -> i64:
        return it.hidden


class AspectBonus(AspectFact):
    about = "What invoking it adds."

    def read(self, me: Character, it: Aspect) -> i64:
        if not me.game.bidding:
            return it.bonus
        return me.effort.invoke_worth(me, it.bonus, it.free_invokes(me.side) == 0)


class AspectFreeInvokes(AspectFact):
    about = "Your side's free invokes on it."

    def read(self, me: Character, it: Aspect) -> i64:
        return it.free_invokes(me.side)


class AspectEnemyInvokes(AspectFact):
    about = "The other side's free invokes on it."

    def read(self, me: Character, it: Aspect) -> i64:
        return it.free_invokes(1 - me.side)


class ZoneFact(Fact[Character, Zone]):
    pass


class ZoneDistance(ZoneFact):
    about = "Zones from you."

    def read(self, me: Character, it: Zone) -> i64:
        return me.route_to(it.index).distance


class ZoneEnemiesHere(ZoneFact):
    about = "Your enemies who stand in it."

    def read(self, me: Character, it: Zone) -> i64:
        return count_in(it.index, me.enemy.members)


class ZoneAlliesHere(ZoneFact):
    about = "Those of your side who stand in it."

    def read(self, me: Character, it: Zone) -> i64:
        return count_in(it.index, me.team.members)


class ZoneDisableEdge(ZoneFact):
    about = "Your best `disable_edge` among the hazards at work in it; far below 0 if none is."

    def read(self, me: Character, it: Zone) -> i64:
        best: i64 = HOPELESS
        for hazard in me.game.hazards:
            if hazard.standing and hazard.zone == it.index:
                best = max(best, disable_edge(me, hazard))
        return best


class ZoneHazards(ZoneFact):
    about = "The hazards at work in it."

    def read(self, me: Character, it: Zone) -> i64:
        return len([each for each in me.game.hazards if each.standing and each.zone == it.index])


class ZoneLeaderHere(ZoneFact):
    about = "You are a follower, and your leader stands in it."

    def read(self, me: Character, it: Zone) -> i64:
        return me.leader is not None and me.leader.standing and me.leader.zone == it.index


class ZoneToEnemy(ZoneFact):
    about = "Zones from it to your nearest enemy."

    def read(self, me: Character, it: Zone) -> i64:
        return nearest_enemy(me, it.index)


class ZoneExposure(ZoneFact):
    about = "The percent of your enemies' danger that could reach it with a free move."

    def read(self, me: Character, it: Zone) -> i64:
        return exposure(me, it.index)


class ZoneToObjective(ZoneFact):
    about = "Zones from it to where the objective wants you; 0 if nowhere."

    def read(self, me: Character, it: Zone) -> i64:
        return effort_to_objective(me, it.index)


class SkillFact(Fact[Character, Method]):
    pass


class SkillRank(SkillFact):
    about = "Your rank in it."

    def read(self, me: Character, it: Method) -> i64:
        return me.rank(it.skill)


class SkillEdge(SkillFact):
    about = "Your rank less the opponent's defense against it."

    def read(self, me: Character, it: Method) -> i64:
        assert isinstance(me.opponent, Character)
        action = cast(SkillChoice, me.game.question).action
        if me.opponent.side == me.side:
            return rank_with_stunts(me, action, it.skill, None)
        return edge(me, action, it, me.opponent)


class SkillCost(SkillFact):
    about = "Fate points that the stunt behind it costs."

    def read(self, me: Character, it: Method) -> i64:
        return it.stunt.cost if it.stunt else i64(0)


class SkillMental(SkillFact):
    about = "It deals mental harm."

    def read(self, me: Character, it: Method) -> i64:
        return it.harm == MENTAL


class AbsorptionFact(Fact[Character, Absorption]):
    pass


class AbsorptionStress(AbsorptionFact):
    about = "The sum of the boxes that it marks."

    def read(self, me: Character, it: Absorption) -> i64:
        return it.stress


class AbsorptionConsequences(AbsorptionFact):
    about = "How many consequences it takes."

    def read(self, me: Character, it: Absorption) -> i64:
        return it.count


class AbsorptionTotal(AbsorptionFact):
    about = "The shifts that its consequences are worth."

    def read(self, me: Character, it: Absorption) -> i64:
        return it.total


class AbsorptionWorstConsequence(AbsorptionFact):
    about = "The worst that it takes: 0 none, 1 mild, 2 moderate, 3 severe, 4 extreme."

    def read(self, me: Character, it: Absorption) -> i64:
        return it.worst


class ShareFact(Fact[Character, Share]):
    pass


class ShareShifts(ShareFact):
    about = "The shifts sent at the opponent."

    def read(self, me: Character, it: Share) -> i64:
        return it.shifts


class ObstacleFact(Fact[Character, Obstacle]):
    pass


class ObstacleEdge(ObstacleFact):
    about = "Your skill less the difficulty of clearing it."

    def read(self, me: Character, it: Obstacle) -> i64:
        return best_rank(me, it.skills) - it.difficulty - me.rules.clearing_difficulty


class ObstacleInTheWay(ObstacleFact):
    about = "It is the next thing on your way to the objective, or else to every enemy."

    def read(self, me: Character, it: Obstacle) -> i64:
        goal = objective_zone(me)
        if goal != NOWHERE:
            return _is_next(it, me, goal)
        for enemy in me.enemy.members:
            if enemy.standing and not _is_next(it, me, enemy.zone):
                return False
        return True


def _is_next(obstacle: Obstacle, me: Character, goal: i64) -> bool:
    return me.route_to(me.route_to(goal).dash).obstacle == obstacle.index


class TaskFact(Fact[Character, Task]):
    pass


class TaskEdge(TaskFact):
    about = "Your skill, with its field or a spell that you can cast now, less its difficulty."

    def read(self, me: Character, it: Task) -> i64:
        spell = spell_to_cast(me, [it.skill], it.field)
        if spell is not None and it in me.game.setup.objective.tasks:
            return me.rank(spell.skill) + me.casting.power - it.difficulty
        return rating(me, [it.skill], it.field) - it.difficulty


class StuntFact(Fact[Character, StuntState]):
    pass


class StuntCost(StuntFact):
    about = "Fate points that it costs."

    def read(self, me: Character, it: StuntState) -> i64:
        return it.stunt.cost


class StuntBonus(StuntFact):
    about = "The fixed bonus that it adds to a roll."

    def read(self, me: Character, it: StuntState) -> i64:
        return it.stunt.bonus


class StuntUsesLeft(StuntFact):
    about = "Uses left in this scene; 255 if it has no limit."

    def read(self, me: Character, it: StuntState) -> i64:
        return it.uses_left


class StuntWorth(StuntFact):
    about = "Our rough count of the shifts that it is worth now. An invoke is worth 2."

    def read(self, me: Character, it: StuntState) -> i64:
        stunt, question = it.stunt, me.game.question
        offer = question if isinstance(question, StuntOffer) else None
        if stunt.move > 0:
            closes = not enemy_within(me, me.moves_left) and enemy_within(
                me, me.moves_left + stunt.move
            )
            return 2 * (closes or effort_to_objective(me, me.zone) > me.moves_left)
        if stunt.use is not None:
            return stunt.bonus + (offer.rank_gain if offer and it in offer.stunts else i64(0))
        if stunt.summon:
            return 4
        if stunt.vanish == "for good":  # only to somebody who is about to fall
            return 2 * (me.toughness() <= 3)
        if stunt.redirect == "to me" and offer and offer.ward:
            attacker = cast(Character, me.opponent)
            spared = wound_chance(attacker, offer.ward) - wound_chance(attacker, me)
            return 2 * (spared >= WORTH_COVERING)
        if stunt.redirect == "taunt":  # only for somebody frailer
            standing = [ally.toughness() for ally in me.team.members if ally.standing]
            return 2 * (me.toughness() > min(standing, default=0))
        hurts = stunt.hit > 0 or stunt.worsen or stunt.place == "aspect"
        if offer and hurts and me.opponent is not None and not me.opponent.standing:
            return 0
        shifts = stunt.weapon + stunt.armor + stunt.hit
        rolling = stunt.trigger == ON_ROLL and offer is not None
        shifts += stunt.gain(me.effort.who, me.effort.rank) if rolling else stunt.bonus
        return shifts if shifts != 0 and stunt.redirect == "" else i64(2)


class SlotFact(Fact[Character, Slot]):
    pass


class SlotShifts(SlotFact):
    about = "What it would add to the casting."

    def read(self, me: Character, it: Slot) -> i64:
        return it.shifts
