"""A character's turn: one action, with a free move before or after it."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import FLED, MERGED
from autoplay.engine.decisions import Decision
from autoplay.games.fate.rules.actions import OnAlly, OnSelf
from autoplay.games.fate.rules.advantages import CreateAdvantage, Exploit, Prepare, ShapeScene
from autoplay.games.fate.rules.attacking import Attack, SplitAttack, ZoneAttack
from autoplay.games.fate.rules.compels import COMPEL, offer_compel
from autoplay.games.fate.rules.declarations import offer_declarations
from autoplay.games.fate.rules.defending import FullDefense
from autoplay.games.fate.rules.followers import Attach, Detach
from autoplay.games.fate.rules.harm import CONCEDE, suffer
from autoplay.games.fate.rules.moving import AFTER_ACTING, APPROACH, MOVE, Charge, Sprint
from autoplay.games.fate.rules.overcoming import (
    ClearObstacle,
    DisableHazard,
    RemoveAspect,
    WorkOnTask,
    tell_if_kept_from_work,
)
from autoplay.games.fate.rules.prayer import (
    Cast,
    CastAdvantage,
    Pray,
    QuickCast,
    QuickCastAdvantage,
    Weave,
)
from autoplay.games.fate.rules.rolling import start_helping, stop_helping
from autoplay.games.fate.rules.stunt_actions import Heal, Unleash, UseStunt
from autoplay.games.fate.rules.stunt_use import check_turn_stunts, reset_stunts
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.magic import NO_POWER
from autoplay.games.fate.state.setup import NOBODY


def play_turn(me: Character) -> None:
    """Fate Core, "The Exchange"."""
    game, rules = me.game, me.rules
    first_action = begin_turn(me)
    if game.house_rules is not None and not me.standing:
        return
    declared = rules.full_defense_declared and me.guarding != NOBODY
    if not declared:
        _end_full_defense(me)
    me.new_boosts = 0
    me.casting.take_up_power()
    if me.stalled:
        me.stalled = False
        game.log_event("lost turn", me, None, 0)
    elif me.sheet.hazard:
        game.decide(HAZARD, me)
    elif not declared:
        _act(me, rules.free_moves * first_action)
    me.taunter = NOBODY
    end_turn(me)


def begin_turn(me: Character) -> bool:
    """Says whether this is the character's first action of the exchange."""
    first_action = me.actions_left == me.sheet.actions
    me.actions_left -= 1
    me.actions_taken += 1
    if first_action:
        me.game.turns += 1
        me.turns += 1
    stop_helping(me)
    if me.rules.spin > 0 and me.rules.boosts_lapse:
        me.keep_boosts(0)
    house = me.game.house_rules
    if house is not None and first_action:
        harm = house.begin_turn(me)
        if harm > 0 and not me.sheet.hazard:
            suffer(me, harm, me.game.setup.harm, me)
    return first_action


def end_turn(me: Character) -> None:
    """Fate Core, "Boosts". That one lapses at the end of its holder's next turn is ours."""
    me.casting.power, me.channel = NO_POWER, None
    if me.rules.boosts_lapse:
        me.keep_boosts(me.new_boosts)


def _end_full_defense(me: Character) -> None:
    """Fate Condensed, "Optional Rules": a full defense that met no roll earns a boost."""
    if me.guard_unused:
        me.gain_boost()
    me.guarding, me.guard_unused = NOBODY, False


def _act(me: Character, moves: i64) -> None:
    """Fate Core, "The Exchange" and "Movement": one action, and the free move."""
    game = me.game
    me.moves_left = me.moves_granted = moves
    if me.answers(COMPEL):
        offer_compel(me)
    if me.triggers:
        check_turn_stunts(me)
    if game.setup.declarations:
        offer_declarations(me)
    if me.failed_defense:
        tell_if_kept_from_work(me)
    while game.decide(TURN, me).action.free and me.standing:
        pass
    while _may_move_on(me) and game.decide(AFTER_ACTING, me).action.free:
        pass
    me.moves_left = me.moves_granted = 0
    me.blocker = None
    if me.triggers:
        reset_stunts(me.stunts)


def _may_move_on(me: Character) -> bool:
    return me.answers(AFTER_ACTING) and me.moves_left > 0 and me.standing and me.enemy.standing > 0


class Help(OnAlly):
    """Fate Core, "Teamwork"."""

    name = "help"
    about = "Give up the action, to add teamwork to the next action of an ally in your zone."

    def allows(self, me: Character, target: Character) -> bool:
        return me.beside(target) and me.rules.teamwork_bonus > 0

    def perform(self, me: Character, target: Character) -> None:
        start_helping(me, target)
        me.helps += 1
        me.game.log_event("help", me, target, 0)


class Join(OnAlly):
    """Fate Core, "Creating the Opposition", on mobs."""

    name = "join"
    about = "As a mob's last member, if unhurt, join a mob of the same kind in your zone."

    def targets(self, me: Character) -> list[Character]:
        lone = me.nameless and me.members == 1 and me.body.marked == 0
        return me.team.members if lone else me.nobody

    def allows(self, me: Character, target: Character) -> bool:
        return (
            me.beside(target)
            and target.nameless
            and target.sheet.mob_kind == me.sheet.mob_kind != ""
        )

    def perform(self, me: Character, target: Character) -> None:
        target.resize(target.members + 1)
        me.resize(0)
        me.leave(MERGED)
        me.game.log_event("join", me, target, target.members)


class Flee(OnSelf):
    """Fate Core, "Creating the Opposition", on mobs."""

    name = "flee"
    about = "As nameless characters, run from the conflict."
    gives_up = True

    def targets(self, me: Character) -> list[Character]:
        return me.alone_if(me.nameless)

    def perform(self, me: Character, target: Character) -> None:
        me.leave(FLED)
        me.game.log_event("flee", me, None, 0)


class Wait(OnSelf):
    name = "wait"
    about = "Do nothing."

    def perform(self, me: Character, target: Character) -> None:
        if not me.sheet.hazard:
            me.game.log_event("wait", me, None, 0)


TURN: Final = Decision(
    "turn",
    "Your action. After a free move you are asked again.",
    [
        Attack(),
        SplitAttack(),
        ZoneAttack(),
        CreateAdvantage(),
        Prepare(),
        ShapeScene(),
        Exploit(),
        RemoveAspect(),
        ClearObstacle(),
        WorkOnTask(),
        Help(),
        FullDefense(),
        APPROACH,
        MOVE,
        Charge(),
        Sprint(),
        DisableHazard(),
        UseStunt(),
        Unleash(),
        Heal(),
        Pray(),
        Cast(),
        CastAdvantage(),
        QuickCast(),
        QuickCastAdvantage(),
        Weave(),
        Detach(),
        Attach(),
        Join(),
        Flee(),
        CONCEDE,
    ],
    [Wait()],
)
HAZARD: Final = Decision("hazard", "A hazard's turn.", [CreateAdvantage()], [Attack(), Wait()])
