"""Shadow Vale's adventures, as the rest of the product sees them."""

from collections.abc import Callable, Sequence
from functools import partial

from autoplay.engine.game import Game
from autoplay.engine.zones import Atlas
from autoplay.systems.adventure.schema.travel import Played, Provisions, Travel
from autoplay.systems.adventure.state.record import LAST, SUPPLY, TOTAL
from autoplay.systems.vale.journey.rules.journey import ValeJourney
from autoplay.systems.vale.journey.rules.traveller import GAUGES
from autoplay.systems.vale.journey.schema import ValeAdventure, ValePause
from autoplay.systems.vale.journey.state.terms import Rest, Terms
from autoplay.systems.vale.rules.fight import Fight
from autoplay.systems.vale.schema.scene import ValeScene
from autoplay.systems.vale.schema.settings import ValeSettings
from autoplay.systems.vale.schema.staging import stage as stage_fight

SUMMED = ("turns", "health_lost", "health_burned", "damage_dealt", "elixirs_drunk", "shots")
STANDING = ("dark_wounds", "injuries", "healing_days", "fate", "numen", "fighting", "sensing")


def stage(
    form: ValeAdventure, settings: ValeSettings, stops: Sequence[Played | ValePause], atlas: Atlas
) -> Provisions:
    party = [entry.model_copy(update={"zone": None}) for entry in form.party]
    camp = stage_fight(ValeScene.model_construct(party=party, foes=[]), settings, atlas).new_game
    terms = Terms(
        settings,
        food=sum(entry.pack.food * entry.copies for entry in party),
        healers=[name for entry in party if entry.healer for name in entry.copy_names()],
    )
    for number, stop in enumerate(stops):
        if isinstance(stop, ValePause):
            terms.awards[number] = stop.xp
            if stop.rest:
                terms.rests[number] = Rest(stop.rest)
    assumed = ["the unconscious stay out until they have eaten"]
    if terms.rests:
        assumed.append("food is shared, weakest first, and Elixir is kept for fights")
    return Provisions(partial(_new_journey, camp, terms), assumed)


def _new_journey(new_camp: Callable[[], Game], terms: Terms) -> ValeJourney:
    camp = new_camp()
    assert isinstance(camp, Fight)
    return ValeJourney(camp, terms)


VALE_TRAVEL = Travel(
    form=ValeAdventure,
    pause=ValePause,
    stage=stage,
    gauges=GAUGES,
    merging={"health": SUPPLY} | dict.fromkeys(SUMMED, TOTAL) | dict.fromkeys(STANDING, LAST),
    sentences={
        "eats": "  {actor} eats {amount} unit{s} of food, and has HEALTH {detail}.",
        "mended": "  {actor} has recovered from an Injury: {detail}.",
        "purged": "  {actor} is purged of Darkmetal.",
        "cleansed": "  {amount} HEALTH that Darkmetal took from {actor} can now be regained.",
        "repaired": "  {actor}'s gear is repaired.",
        "regenerates": "  {actor} regenerates {amount} HEALTH.",
        "advance": "  {actor} spends {amount} XP on {detail}.",
    },
)
