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
        *_extra_dials(spell),
        *rating_dials("spell.site.modifier", "the site's difficulty", site, around(site, 3, -4, 4)),
        *rating_dials(
            "spell.host_points", "the Host's fate points", points, around(points, 5, 0, 99), SLIGHT
        ),
        *rating_dials("spell.base_cost", "the base cost", cost, around(cost, 3, 1, 40, 2), NOTABLE),
    ]
    return scene_levers(scene, settings, dials)


def _extra_dials(spell: BayernSpellForm) -> list[Dial]:
    """Where the cost is itemised, it is the largest item that changes."""
    costs = spell.extra_cost or {"total": 0}
    part = max(costs, key=costs.__getitem__)
    lumped = costs.keys() == {"total"}

    def written(cost: int) -> Any:
        return cost if lumped else costs | {part: cost}

    subject = "the extra cost" if lumped else f"the cost of {part}"
    values = around(costs[part], 20, 0, MOST_COST)
    return rating_dials("spell.extra_cost", subject, costs[part], values, SLIGHT, written=written)
