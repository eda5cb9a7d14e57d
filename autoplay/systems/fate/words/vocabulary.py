"""Every decision and fact of Fate, in any kind of scene."""

from autoplay.engine.vocabulary import CHARACTER, Subject, Vocabulary, facts_of
from autoplay.systems.adventure.words.outlook_facts import OUTLOOK
from autoplay.systems.fate.contest.rules.maneuvers import GROUNDWORK, MANEUVER, STUMBLE
from autoplay.systems.fate.contest.words.contest_facts import CONTEST_FACTS
from autoplay.systems.fate.project.rules.working import WORK
from autoplay.systems.fate.project.words.project_facts import PROJECT_FACTS, PROJECT_TARGETS
from autoplay.systems.fate.rules.attacking import SPLIT, STYLE
from autoplay.systems.fate.rules.compels import COMPEL, COMPELLED
from autoplay.systems.fate.rules.defending import ATTACKED, PROTECT, STANCE
from autoplay.systems.fate.rules.harm import ABSORB
from autoplay.systems.fate.rules.invoking import ASSIST, INVOKE
from autoplay.systems.fate.rules.moving import AFTER_ACTING, BLOCKING
from autoplay.systems.fate.rules.order import HAND_OFF
from autoplay.systems.fate.rules.overcoming import COST, TIED
from autoplay.systems.fate.rules.prayer import PUSH
from autoplay.systems.fate.rules.rolling import WHICH_SKILL
from autoplay.systems.fate.rules.stunt_use import USE_STUNT
from autoplay.systems.fate.rules.turns import HAZARD, TURN
from autoplay.systems.fate.sorcery.rules.drawing import CASTING, STUDY
from autoplay.systems.fate.words import gift_facts, position_facts  # noqa: F401 (more facts)
from autoplay.systems.fate.words.character_facts import CharacterFact
from autoplay.systems.fate.words.scene_facts import (
    AlliesFact,
    CompelFact,
    EnemiesFact,
    HitFact,
    RollFact,
    SceneFact,
)
from autoplay.systems.fate.words.target_facts import TARGETS
from autoplay.systems.fate.words.undertaking_facts import KIND_FACTS, GoalFact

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

VOCABULARY = Vocabulary(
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
        STUDY,
        CASTING,
        MANEUVER,
        STUMBLE,
        GROUNDWORK,
    ],
    {CHARACTER: CHARACTERS, **TARGETS, **PROJECT_TARGETS},
    {
        "": facts_of(SceneFact) | KIND_FACTS,
        "allies": facts_of(AlliesFact),
        "enemies": facts_of(EnemiesFact),
        "goal": facts_of(GoalFact),
        "roll": facts_of(RollFact),
        "hit": facts_of(HitFact),
        "compel": facts_of(CompelFact),
        "project": PROJECT_FACTS,
        "contest": CONTEST_FACTS,
        **OUTLOOK,
    },
)
