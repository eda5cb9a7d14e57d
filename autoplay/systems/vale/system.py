"""Shadow Vale, as the rest of the product sees it."""

from autoplay.files.toml import shipped
from autoplay.systems.system import Column, System, Words
from autoplay.systems.vale.journey.travel import VALE_TRAVEL
from autoplay.systems.vale.levers import fight_levers
from autoplay.systems.vale.schema.bestiary import describe_creatures
from autoplay.systems.vale.schema.scene import ValeScene
from autoplay.systems.vale.schema.settings import ValeSettings
from autoplay.systems.vale.schema.staging import stage
from autoplay.systems.vale.words.narration import narrate
from autoplay.systems.vale.words.vocabulary import VOCABULARY

SHADOW_VALE = System(
    game="shadow-vale",
    presets=shipped(__package__, "presets"),
    templates=shipped(__package__, "templates"),
    settings=ValeSettings,
    scene=ValeScene,
    stage=stage,
    vocabulary=VOCABULARY,
    narrate=narrate,
    words=Words(
        rounds="rounds",
        give_up="flee",
        spent=Column("health_lost", "HEALTH lost"),
        budget="health",
        badly_hurt=Column("injured", "Injured"),
        dealt=Column("damage_dealt", "damage dealt"),
        aftermath=(Column("health_burned", "burned"), Column("injuries", "Injuries")),
    ),
    references={"bestiary": describe_creatures},
    levers=fight_levers,
    travel=VALE_TRAVEL,
    proving_ground="raiders-at-the-well",
)
