"""Brings a new conflict to where `[from_here]` says that it stands."""

from autoplay.engine.actors import SIDES
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import look_up
from autoplay.games.fate.rules.consequences import take_consequence
from autoplay.games.fate.rules.scene import Scene
from autoplay.games.fate.schema.scene import AdvantageForm, FateFromHere, PositionForm
from autoplay.games.fate.schema.stress_tracks import StressTracks, used
from autoplay.games.fate.state.aspects import ADVANTAGE
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.sheet import EITHER, HARMS
from autoplay.games.fate.state.stress import has
from autoplay.games.fate.state.stunts import UNLIMITED
from autoplay.games.game_system import Position
from autoplay.games.scripting.from_here import place_characters
from autoplay.games.scripting.plan import ScriptPlan


def position_of(me: Character) -> Position:
    sheet, position = me.sheet, Position()
    tracks = [] if me.rules.hit_bands and not me.nameless else me.profile.tracks
    for harm, track, marked in zip(HARMS, tracks, sheet.marked, strict=False):
        boxes = list(track.values)
        position.boxes["stress", harm] = boxes
        if already := [box for place, box in enumerate(boxes) if has(marked, place)]:
            position.marked.setdefault("stress", {})[harm] = already
    free = [slot.shifts for place, slot in enumerate(sheet.slots) if not has(sheet.taken, place)]
    position.boxes[("consequences",)] = free
    if sheet.members > 1:
        position.counters["members"] = sheet.members
    if not me.nameless:
        position.counters["fate_points"] = sheet.fate_points
    return position


def set_positions(form: FateFromHere, game: Scene, plan: ScriptPlan, tracks: StressTracks) -> None:
    assert game.script is not None
    with within("acted"):
        game.script.acted = plan.cast.find(form.acted)
        game.script.resumed |= bool(form.acted)
    if form.gm_points is not None:
        game.foes.pool = form.gm_points

    def set_up(me: Character, position: PositionForm) -> None:
        _set_harm(me, position, tracks)
        _set_the_rest(me, position)

    place_characters(form.characters, plan, game, set_up)
    with within("advantages"):
        for advantage in form.advantages:
            _set_advantage(game, advantage)
    game.last_consequence = None


def _set_harm(me: Character, form: PositionForm, tracks: StressTracks) -> None:
    """Unlike a sheet's `hurt`, these consequences count as taken in this conflict."""
    if form.members is not None:
        if form.members > len(me.sheet.profiles):
            raise InputError(f"it has at most {len(me.sheet.profiles)}", "members")
        me.resize(form.members)
    if form.stress:
        if me.rules.hit_bands and not me.nameless:
            raise InputError("these rules have no stress. Remove it.", "stress")
        with within("stress"):
            me.body.marked, me.mind.marked = tracks.marks(form.stress, me.profile.tracks)
    free = [0 if has(me.taken, place) else slot.shifts for place, slot in enumerate(me.sheet.slots)]
    with within("consequences"):
        taken = used(form.consequences, free)
    for place, slot in enumerate(me.sheet.slots):
        if has(taken, place):
            harm = me.game.setup.harm if slot.harm == EITHER else slot.harm
            take_consequence(me, place, harm, False)


def _set_the_rest(me: Character, form: PositionForm) -> None:
    if form.fate_points is not None:
        me.fate_points = form.fate_points
    if form.boosts and not (me.rules.boosts or me.rules.spin):
        raise InputError("these rules have no boosts. Remove them.", "boosts")
    me.boost.grant(me.side, form.boosts)
    me.ideas_used = form.advantages_tried if me.rules.idea_penalty else 0
    limited = {held.name: held for held in me.stunts if held.stunt.uses != UNLIMITED}
    with within("stunts_used"):
        for name in form.stunts_used:
            held = look_up("stunt with limited uses", name, limited)
            if held.uses_left == 0:
                raise InputError(f'"{name}" is listed more often than it can be used')
            held.uses_left -= 1


def _set_advantage(game: Scene, form: AdvantageForm) -> None:
    """One with the name of an aspect that is there gives free invokes on that."""
    holders = {"the scene": game.scene_aspects}
    holders |= {each.name: each.aspects for each in game.zones if len(game.zones) > 1}
    holders |= {each.name: each.aspects for each in game.characters}
    holder = look_up("character or zone", form.on, holders)
    side = SIDES.index(form.side)
    if form.aspect:
        remedy = "Leave aspect out for a new advantage."
        aspect = look_up("aspect", form.aspect, {each.name: each for each in holder.all}, remedy)
        aspect.hidden = False
    else:
        aspect = holder.gain(ADVANTAGE + side)
    game.watch(holder)
    aspect.grant(side, form.invokes)
