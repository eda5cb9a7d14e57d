"""What can be varied in a casting."""

from typing import Any

from autoplay.systems.fate.levers import scene_levers
from autoplay.systems.fate.schema.settings import FateSettings
from autoplay.systems.fate.sorcery.schema import MOST_COST, BayernSpellForm, SpellScene
from autoplay.systems.levers import NOTABLE, SLIGHT, Dial, Levers, around, rating_dials


def spell_levers(scene: SpellScene, settings: FateSettings) -> Levers:
    spell = scene.spell
    site, points, cost = spell.site.modifier, spell.host_points, spell.base_cost
    dials = [
        *(dial for part in spell.extra_cost or ["total"] for dial in _extra_dials(spell, part)),
        *rating_dials("spell.site.modifier", "the site's difficulty", site, around(site, 3, -4, 4)),
        *rating_dials(
            "spell.host_points", "the Host's fate points", points, around(points, 5, 0, 99), SLIGHT
        ),
        *rating_dials("spell.base_cost", "the base cost", cost, around(cost, 3, 1, 40, 2), NOTABLE),
    ]
    return scene_levers(scene, settings, dials)


def _extra_dials(spell: BayernSpellForm, part: str) -> list[Dial]:
    lumped = spell.extra_cost.keys() <= {"total"}

    def written(cost: int) -> Any:
        return cost if lumped else spell.extra_cost | {part: cost}

    subject = "the extra cost" if lumped else f"the cost of {part}"
    now = spell.extra_cost.get(part, 0)
    values = around(now, 20, 0, MOST_COST)
    return rating_dials("spell.extra_cost", subject, now, values, SLIGHT, written=written)
