"""Every decision and fact of Fate, in any kind of scene."""

from autoplay.engine.shared_facts import with_shared_facts
from autoplay.engine.vocabulary import CHARACTER, Subject, facts_of
from autoplay.games.adventure.context import ADVENTURE_FACTS
from autoplay.games.fate.adventure.choices import CHOICE_FACTS, TREATMENT
from autoplay.games.fate.contest.contest_facts import CONTEST_FACTS
from autoplay.games.fate.contest.maneuvers import GROUNDWORK, MANEUVER, STUMBLE
from autoplay.games.fate.facts import (  # noqa: F401 (more facts)
    bidding_facts,
    odds_facts,
    position_facts,
    stunt_facts,
    target_facts,
    zone_odds_facts,
)
from autoplay.games.fate.facts.character_facts import CharacterFact
from autoplay.games.fate.facts.noncombat_facts import KIND_FACTS, GoalFact
from autoplay.games.fate.facts.prayer_facts import BargainFact
from autoplay.games.fate.facts.scene_facts import (
    CompelFact,
    HitFact,
    RollFact,
    SceneFact,
)
from autoplay.games.fate.facts.side_facts import AlliesFact, EnemiesFact
from autoplay.games.fate.facts.threat_facts import AttackFact, ThreatenedFact
from autoplay.games.fate.project.project_facts import PROJECT_FACTS, PROJECT_TARGETS
from autoplay.games.fate.project.working import WORK, WORK_ORDER
from autoplay.games.fate.rules.attacking import SHARE, SPLIT, STYLE
from autoplay.games.fate.rules.compels import COMPEL, COMPELLED
from autoplay.games.fate.rules.declarations import DECLARATION
from autoplay.games.fate.rules.defending import ATTACKED, PROTECT, STANCE
from autoplay.games.fate.rules.harm import ABSORB, ABSORPTION
from autoplay.games.fate.rules.invoking import ASPECT, ASSIST, INVOKE
from autoplay.games.fate.rules.moving import AFTER_ACTING, BLOCKING, ZONE
from autoplay.games.fate.rules.order import HAND_OFF
from autoplay.games.fate.rules.overcoming import COST, OBSTACLE, TASK, TIED
from autoplay.games.fate.rules.prayer import BARGAIN, PRAYER, PUSH, SLOT
from autoplay.games.fate.rules.rolling import SKILL, WHICH_SKILL
from autoplay.games.fate.rules.stunt_use import STUNT, USE_STUNT
from autoplay.games.fate.rules.turns import HAZARD, TURN
from autoplay.games.fate.sorcery.casting_facts import CASTING_FACTS
from autoplay.games.fate.sorcery.drawing import CASTING, STUDY

CHARACTERS = Subject(
    facts_of(CharacterFact),
    {
        "weakest": "lowest toughness",
        "strongest": "highest toughness",
        "nearest": "lowest distance",
        "farthest": "highest distance",
        "easiest": "highest edge",
        "most dangerous": "highest threat",
        "best attacker": "highest attack",
    },
)
_EASIEST = {"easiest": "highest edge"}
TARGETS = {
    ASPECT: Subject(facts_of(target_facts.AspectFact), {}),
    ZONE: Subject(
        facts_of(target_facts.ZoneFact),
        {"safest": "highest to_enemy", "objective": "lowest to_objective"},
    ),
    SKILL: Subject(facts_of(target_facts.SkillFact), _EASIEST),
    ABSORPTION: Subject(
        facts_of(target_facts.AbsorptionFact), {"lightest": "lowest worst_consequence"}
    ),
    SHARE: Subject(facts_of(target_facts.ShareFact), {}),
    OBSTACLE: Subject(facts_of(target_facts.ObstacleFact), _EASIEST),
    STUNT: Subject(facts_of(target_facts.StuntFact), {}),
    SLOT: Subject(facts_of(target_facts.SlotFact), {}),
    TASK: Subject(facts_of(target_facts.TaskFact), _EASIEST),
}

VOCABULARY = with_shared_facts(
    [
        TURN,
        AFTER_ACTING,
        WHICH_SKILL,
        INVOKE,
        ASSIST,
        ATTACKED,
        PROTECT,
        ABSORB,
        STYLE,
        SPLIT,
        COST,
        BLOCKING,
        COMPEL,
        COMPELLED,
        TIED,
        STANCE,
        HAND_OFF,
        USE_STUNT,
        PUSH,
        HAZARD,
        WORK,
        WORK_ORDER,
        STUDY,
        CASTING,
        MANEUVER,
        STUMBLE,
        GROUNDWORK,
        TREATMENT,
        BARGAIN,
        PRAYER,
        DECLARATION,
    ],
    {CHARACTER: CHARACTERS, **TARGETS, **PROJECT_TARGETS},
    {
        "": facts_of(SceneFact) | KIND_FACTS,
        "allies": facts_of(AlliesFact),
        "enemies": facts_of(EnemiesFact),
        "goal": facts_of(GoalFact),
        "roll": facts_of(RollFact),
        "attack": facts_of(AttackFact),
        "threatened": facts_of(ThreatenedFact),
        "hit": facts_of(HitFact),
        "bargain": facts_of(BargainFact),
        "compel": facts_of(CompelFact),
        "project": PROJECT_FACTS,
        "casting": CASTING_FACTS,
        "contest": CONTEST_FACTS,
        **ADVENTURE_FACTS,
        **CHOICE_FACTS,
    },
)
