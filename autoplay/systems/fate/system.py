"""Fate conflicts, as the rest of the product sees them."""

from autoplay.files.toml import shipped
from autoplay.systems.fate.journey.travel import FATE_TRAVEL
from autoplay.systems.fate.levers import conflict_levers
from autoplay.systems.fate.schema.repertoire import describe_keys, describe_library
from autoplay.systems.fate.schema.scene import FateScene
from autoplay.systems.fate.schema.settings import FateSettings
from autoplay.systems.fate.schema.staging import stage
from autoplay.systems.fate.words.narration import narrate
from autoplay.systems.fate.words.vocabulary import VOCABULARY
from autoplay.systems.system import Column, System, Words

FATE = System(
    game="fate",
    presets=shipped(__package__, "presets"),
    templates=shipped(__package__, "templates"),
    settings=FateSettings,
    scene=FateScene,
    stage=stage,
    vocabulary=VOCABULARY,
    narrate=narrate,
    words=Words(
        rounds="exchanges",
        give_up="concede",
        spent=Column("fate_points_spent", "fate points"),
        budget="fate_points",
        badly_hurt=Column("moderate_or_worse", "moderate or worse"),
        dealt=Column("shifts_dealt", "shifts dealt"),
        aftermath=(
            Column("stress", "stress"),
            Column("consequences", "consequences"),
            Column("payout", "payout"),
        ),
        turns=("turn", "project", "casting", "contest", "groundwork"),
        owed="payout",
    ),
    references={"stunts": describe_library, "stunt keys": describe_keys},
    levers=conflict_levers,
    travel=FATE_TRAVEL,
    proving_ground="dockside-ambush",
)
