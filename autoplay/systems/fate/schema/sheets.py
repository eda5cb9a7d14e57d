"""Builds sheets from what a scenario writes, filling in what the rules supply."""

from autoplay.engine.errors import InputError, within
from autoplay.engine.game import PARTY
from autoplay.engine.names import look_up
from autoplay.engine.zones import Atlas
from autoplay.systems.fate.schema.scene import EVERY_TRACK, AspectForm, FateCharacter, FateScene
from autoplay.systems.fate.schema.settings import FateSettings
from autoplay.systems.fate.schema.skills import SkillList
from autoplay.systems.fate.state.settings import NO_CAP, odds
from autoplay.systems.fate.state.sheet import (
    EITHER,
    EXTREME,
    HARMS,
    MENTAL,
    MILD,
    NAMELESS,
    PHYSICAL,
    PLAYER,
    SUPPORTING,
    TIERS,
    Boxes,
    Profile,
    Sheet,
    Slot,
    WrittenAspect,
)
from autoplay.systems.schema import starting_zone

SEVERITIES = ("mild", "moderate", "severe", "extreme")


def written_aspects(aspects: list[AspectForm], settings: FateSettings) -> list[WrittenAspect]:
    return [
        WrittenAspect(
            aspect.name,
            odds(aspect.fits or settings.aspect_fit),
            aspect.hidden,
            (aspect.party_invokes, aspect.foe_invokes),
        )
        for aspect in aspects
    ]


class SheetMaker:
    def __init__(
        self, scene: FateScene, settings: FateSettings, skills: SkillList, atlas: Atlas
    ) -> None:
        self.scene, self.settings, self.skills, self.atlas = scene, settings, skills, atlas

    def sheets(self, side: int, entry: FateCharacter) -> list[Sheet]:
        tier = self._tier(side, entry)
        ranks = self.skills.ranks(entry)
        tracks = self._tracks(entry, ranks)
        slots = self._slots(entry, tier, ranks)
        profiles = [
            Profile(
                self._with_teamwork(ranks, members),
                self.skills.attacks(entry),
                self.skills.ploys(entry),
                tracks,
            )
            for members in range(1, self._most_members(side, entry) + 1)
        ]
        starting_points = self.settings.refresh if tier == PLAYER else 0
        return [
            Sheet(
                name=name,
                stream_name=f"{entry.name.casefold()}/{copy}",
                side=side,
                tier=tier,
                zone=starting_zone(self.atlas, entry),
                members=entry.count if entry.nameless else 1,
                profiles=profiles,
                breed=_breed(entry),
                slots=slots,
                aspects=written_aspects(entry.aspects, self.settings),
                fate_points=starting_points if entry.fate_points is None else entry.fate_points,
                weapon=self._rating(entry.weapon),
                armor=self._rating(entry.armor),
                actions=entry.actions,
                arrives=entry.arrives,
                zone_attack=entry.zone_attack,
                marked=self._marked(entry, tracks),
                taken=_used("consequences", entry.hurt.consequences, [s.shifts for s in slots]),
            )
            for copy, name in enumerate(entry.copy_names())
        ]

    @staticmethod
    def _tier(side: int, entry: FateCharacter) -> int:
        if entry.nameless:
            return NAMELESS
        if entry.tier:
            return TIERS.index(entry.tier)
        return PLAYER if side == PARTY else SUPPORTING

    def _most_members(self, side: int, entry: FateCharacter) -> int:
        """A mob can grow by one for each other mob of its breed."""
        if not entry.nameless:
            return 1
        kin = [other for other in self.scene.sides()[side] if _breed(other) == _breed(entry)]
        return sum(other.count for other in kin)

    def _with_teamwork(self, ranks: list[int], members: int) -> list[int]:
        settings = self.settings
        bonus = min((members - 1) * settings.teamwork_bonus, settings.teamwork_cap or NO_CAP)
        return [rank + bonus if rank >= settings.teamwork_rank else rank for rank in ranks]

    def _rating(self, rating: int) -> tuple[int, int]:
        covered = {"main harm": self.skills.harms[:1], "physical": [PHYSICAL]}.get(
            self.settings.ratings_cover, [PHYSICAL, MENTAL]
        )
        return rating * (PHYSICAL in covered), rating * (MENTAL in covered)

    def _stress_rank(self, ranks: list[int], harm: int) -> int:
        names = getattr(self.settings.stress_skills, HARMS[harm])
        skills = self.skills.of_setting("stress_skills", names)
        return max([0, *(ranks[skill.index] for skill in skills)])

    def _tracks(self, entry: FateCharacter, ranks: list[int]) -> list[Boxes]:
        one_per_hit = self.settings.boxes_per_hit == "one"
        with within("stress"):
            given = _by_harm(entry.stress, single=bool(entry.nameless))
        if entry.nameless:
            boxes = getattr(self.settings.nameless_stress, entry.nameless)
            return [Boxes("stress", given.get(PHYSICAL, boxes), one_per_hit)]
        table = self.settings.stress_boxes
        return [
            Boxes(
                f"{HARMS[harm]} stress",
                given.get(harm, table[min(self._stress_rank(ranks, harm), len(table) - 1)]),
                one_per_hit,
            )
            for harm in (PHYSICAL, MENTAL)
        ]

    def _slots(self, entry: FateCharacter, tier: int, ranks: list[int]) -> list[Slot]:
        settings = self.settings
        if tier == NAMELESS:
            return []
        values = settings.consequences if entry.consequences is None else entry.consequences
        # The slot for one kind of harm comes first, so that it is used first.
        slots = [
            self._slot(min(values), harm)
            for harm in (PHYSICAL, MENTAL)
            if values
            and entry.consequences is None
            and 0 < settings.extra_mild_rank <= self._stress_rank(ranks, harm)
        ]
        slots += [self._slot(shifts, EITHER) for shifts in sorted(values)]
        if tier == PLAYER and settings.extreme_consequence and entry.consequences is None:
            slots.append(self._slot(settings.extreme_consequence, EITHER, EXTREME))
        return slots

    def _slot(self, shifts: int, harm: int, severity: int = 0) -> Slot:
        severity = severity or MILD + sum(
            shifts > most for most in self.settings.consequence_grades
        )
        kind = "" if harm == EITHER else f" {HARMS[harm]}"
        name = f"{SEVERITIES[severity - MILD]}{kind} consequence"
        return Slot(name, shifts, severity, harm, self.settings.invoke_bonus)

    def _marked(self, entry: FateCharacter, tracks: list[Boxes]) -> tuple[int, int]:
        stress = entry.hurt.stress
        if EVERY_TRACK in stress:
            stress = {HARMS[self.skills.harms[0]]: stress[EVERY_TRACK]}
        with within("hurt", "stress"):
            given = _by_harm(stress, single=len(tracks) == 1)
        marks = [
            _used("stress", given.get(harm, []), list(track.values))
            for harm, track in enumerate(tracks)
        ]
        return marks[PHYSICAL], marks[-1]


def _breed(entry: FateCharacter) -> str:
    ranks = sorted((name.casefold(), rank) for name, rank in entry.skills.items())
    gear = entry.model_dump(include={"nameless", "stress", "weapon", "armor", "ranges", "actions"})
    return repr((ranks, gear))


def _by_harm(tracks: dict[str, list[int]], single: bool) -> dict[int, list[int]]:
    """With a single track, either kind of harm names it."""
    kinds = {"physical": [PHYSICAL], "mental": [MENTAL], EVERY_TRACK: [PHYSICAL, MENTAL]}
    found: dict[int, list[int]] = {}
    for name, boxes in tracks.items():
        harms = look_up("track", name, kinds)
        for harm in [PHYSICAL] if single else harms:
            if found.setdefault(harm, boxes) != boxes:
                raise InputError("one track is given two different sets of boxes. Keep one.")
    return found


def _used(kind: str, wanted: list[int], values: list[int]) -> int:
    """A bit for each of `values` that a hurt character has already used."""
    used = 0
    for value in wanted:
        free = [place for place, v in enumerate(values) if v == value and not used >> place & 1]
        if not free:
            raise InputError(f"there is no free {value} to mark among {values}", "hurt", kind)
        used |= 1 << free[0]
    return used
