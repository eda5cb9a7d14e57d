"""What the scenes without a fight share: turns in a fixed order, and rolls with a stake."""

# Compiled by mypyc.

from mypy_extensions import i64

from autoplay.engine.actors import ABSENT, PARTY
from autoplay.games.fate.rules.compels import compel_outside_a_conflict
from autoplay.games.fate.rules.declarations import offer_declarations
from autoplay.games.fate.rules.scene import Scene
from autoplay.games.fate.rules.stunt_use import check_turn_stunts, reset_stunts
from autoplay.games.fate.rules.turns import begin_turn, end_turn
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.roll import DEFEND, Roll
from autoplay.games.fate.state.sheet import Skill


class NoncombatScene(Scene):
    def actions_of(self, character: Character) -> i64:
        """How many it has in the round that is beginning."""
        raise NotImplementedError

    def act(self, me: Character) -> None:
        raise NotImplementedError

    def judge(self) -> None:
        """Ends the scene, if the last turn has decided it."""
        raise NotImplementedError

    def begin_round(self) -> None:
        self.settle_circumstances()
        self.order.begin_exchange()
        for character in self.characters:
            if character.status == ABSENT:
                self.admit(character)
            character.actions_left = self.actions_of(character)

    def take_turn(self, index: i64) -> None:
        me = self.characters[index]
        self.last_advantage = self.last_consequence = None
        begin_turn(me)
        me.new_boosts = 0
        if me.stalled:
            me.stalled = False
            self.log_event("lost turn", me, None, 0)
        elif me.standing:  # a house rule may have taken it out
            check_turn_stunts(me)
            if self.setup.declarations:
                offer_declarations(me)
            if self.rules.noncombat_compels and me.side == PARTY and self.skills_at_hand(me):
                compel_outside_a_conflict(me)
            self.act(me)
            reset_stunts(me.stunts)
        self.finish_turn(me)
        self.judge()

    def finish_turn(self, me: Character) -> None:
        end_turn(me)

    def finish_round(self) -> bool:
        return True


def resist(roll: Roll, thing: Character, skill: Skill, rolls: bool) -> None:
    """A project or a spell opposes as a character does, with dice or with its bare rating."""
    roll.personal = True
    rolls = rolls and not thing.rules.foes_defend_static
    roll.opposition.begin(thing, skill, thing.rank(skill), rolls)
    roll.opposition.action = DEFEND
