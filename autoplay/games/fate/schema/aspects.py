"""Written aspects, and whom each one serves."""

from autoplay.engine.actors import PARTY
from autoplay.engine.names import fold
from autoplay.games.fate.schema.boons import aspects_of
from autoplay.games.fate.schema.scene import AspectForm, FateCharacter
from autoplay.games.fate.settings import FateSettings
from autoplay.games.fate.state.settings import odds
from autoplay.games.fate.state.sheet import WrittenAspect


def written_aspects(aspects: list[AspectForm], settings: FateSettings) -> list[WrittenAspect]:
    """Those of a scene or a zone, which either side can use."""
    return [_written(aspect, settings, aspect.barred, False) for aspect in aspects]


def hazard_aspect(name: str, settings: FateSettings) -> WrittenAspect:
    """Ours: it serves the foes, as the hazard does."""
    return _written(AspectForm(name=name), settings, PARTY, False)


def character_aspects(
    entry: FateCharacter, side: int, settings: FateSettings
) -> list[WrittenAspect]:
    """Ours: they serve the character, except its trouble, which serves its enemies.

    An aspect that is hidden, or on which enemies hold a free invoke, serves both.
    """
    if entry.role.stands_for:
        return written_aspects(entry.aspects, settings)
    gear = [AspectForm(name=name) for boon in entry.boons for name in aspects_of(boon)]
    trouble = trouble_of(entry)
    made = []
    for aspect in [*entry.all_aspects, *gear]:
        is_trouble = trouble is not None and fold(aspect.name) == fold(trouble)
        exposed = aspect.hidden or (aspect.foe_invokes, aspect.party_invokes)[side] > 0
        barred = side if is_trouble else aspect.barred
        made.append(_written(aspect, settings, barred, not (is_trouble or exposed)))
    return made


def trouble_of(entry: FateCharacter) -> str | None:
    """Unless the sheet says, its second aspect, as in the books: if nothing else draws on that."""
    if entry.trouble is not None or len(entry.aspects) < 2:
        return entry.trouble or None
    second = entry.aspects[1]
    drawn_on = [boon.aspect for boon in entry.boons if boon.aspect]
    drawn_on += [entry.patron.aspect] if entry.patron else []
    is_plain = not (second.fits or second.party_invokes or second.foe_invokes)
    return second.name if is_plain and fold(second.name) not in map(fold, drawn_on) else None


def _written(
    aspect: AspectForm, settings: FateSettings, barred: int, personal: bool
) -> WrittenAspect:
    fit, invokes = (
        odds(aspect.fits or settings.aspect_fit),
        (aspect.party_invokes, aspect.foe_invokes),
    )
    return WrittenAspect(aspect.name, fit, aspect.hidden, invokes, barred, personal)
