"""Every decision and fact of a Shadow Vale fight."""

from autoplay.engine.vocabulary import CHARACTER, Vocabulary
from autoplay.systems.adventure.words.outlook_facts import OUTLOOK
from autoplay.systems.vale.rules.hazards import MISFORTUNE
from autoplay.systems.vale.rules.intents import TURN
from autoplay.systems.vale.rules.moving import ZONE
from autoplay.systems.vale.rules.numen import EFFORT
from autoplay.systems.vale.words.combat_facts import CHARACTERS
from autoplay.systems.vale.words.scene_facts import GROUPS, ZONES

VOCABULARY = Vocabulary(
    [TURN, EFFORT, MISFORTUNE], {CHARACTER: CHARACTERS, ZONE: ZONES}, GROUPS | OUTLOOK
)
