"""Builds sheets from what a scenario writes, filling in what the rules supply."""

from autoplay.engine.actors import PARTY, SIDES
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import look_up
from autoplay.engine.zones import ZoneMap
from autoplay.games.base_forms import starting_zone
from autoplay.games.fate.schema import groups
from autoplay.games.fate.schema.aspects import character_aspects
from autoplay.games.fate.schema.fields import fields_of
from autoplay.games.fate.schema.patrons import Caster
from autoplay.games.fate.schema.scene import FateCharacter, FateScene
from autoplay.games.fate.schema.skills import SkillList
from autoplay.games.fate.schema.stress_tracks import StressTracks
from autoplay.games.fate.schema.stunt_library import CharacterStunts, gather
from autoplay.games.fate.schema.stunts import StuntForm
from autoplay.games.fate.settings import FateSettings
from autoplay.games.fate.state.settings import percent
from autoplay.games.fate.state.sheet import (
    HAZARD,
    MENTAL,
    NAMELESS,
    PHYSICAL,
    PLAYER,
    SUPPORTING,
    TIERS,
    Profile,
    Sheet,
)
from autoplay.games.scripting.phases import Phases


class SheetMaker:
    def __init__(
        self, scene: FateScene, settings: FateSettings, skills: SkillList, zone_map: ZoneMap
    ) -> None:
        self.scene, self.settings, self.skills, self.zone_map = scene, settings, skills, zone_map
        self.stress_tracks = StressTracks(settings, skills)
        self.stunts_by_owner: dict[str, CharacterStunts] = {}
        self.barred_spells: list[str] = []

    def sheets(self, side: int, entry: FateCharacter) -> list[Sheet]:
        stunts = gather(entry, SIDES[side], self.scene, self.settings, self.skills)
        caster = Caster(entry, stunts, self.settings, self.skills)
        self.stunts_by_owner[entry.name] = stunts
        self.barred_spells += [
            f"{entry.name} cannot cast {n}: {why}." for n, why in caster.barred.items()
        ]
        return self._sheets(side, entry, entry, stunts, caster)

    def phases(self, side: int, name: str, phases: Phases[FateCharacter]) -> list[Sheet]:
        """Each version of one character's sheet. They share their stunts, boxes and slots."""
        written = phases.entries[0]
        with within("stunts"):
            gained = [StuntForm.read(form) for form, _ in phases.gained]
        whole = written.model_copy(update={"stunts": [*written.stunts, *gained]})
        stunts = gather(whole, SIDES[side], self.scene, self.settings, self.skills)
        for form, (_, held_in) in zip(gained, phases.gained, strict=True):
            matches = [stunt for stunt in stunts.stunts if stunt.name == form.label]
            if not matches or form.label in [each.label for each in written.stunts]:
                problem = "it has this stunt already" if matches else "give this stunt an effect"
                raise InputError(problem, "stunts", form.label)
            matches[0].hold_only_in(held_in)
        self.stunts_by_owner[written.name] = stunts
        caster = Caster(whole, stunts, self.settings, self.skills)
        copy = written.copy_names().index(name)
        return [self._sheets(side, e, written, stunts, caster)[copy] for e in phases.entries]

    def _sheets(
        self,
        side: int,
        entry: FateCharacter,
        written: FateCharacter,
        character_stunts: CharacterStunts,
        caster: Caster,
    ) -> list[Sheet]:
        """`entry` is a version of `written`, which settles its boxes and slots."""
        tier = self._tier(side, entry)
        ranks = self.skills.ranks(written)
        profiles = self._profiles(side, entry, written, character_stunts)
        members = entry.count if entry.nameless and len(profiles) > 1 else len(profiles)
        slots = [] if entry.is_group else self.stress_tracks.slots(entry, tier == PLAYER, ranks)
        aspects = character_aspects(entry, side, self.settings)
        usual_weapon, usual_armor = self.settings.default_weapon, self.settings.default_armor
        if entry.is_group:
            usual_weapon, usual_armor = self.settings.nameless_weapon, 0
        with within("hurt", "consequences"):
            taken = self.stress_tracks.taken(entry, slots)
        return [
            Sheet(
                name=name,
                stream_name=f"{entry.name.casefold()}/{copy}",
                side=side,
                tier=tier,
                zone=starting_zone(self.zone_map, entry),
                members=members,
                profiles=profiles,
                mob_kind=self._merge_key(entry) if entry is written else "",
                slots=slots,
                aspects=aspects,
                fate_points=self._fate_points(entry, tier),
                refresh=self._refresh(entry, tier),
                weapon=self._rating(entry.weapon, usual_weapon),
                armor=self._rating(entry.armor, usual_armor),
                actions=entry.actions,
                arrives=max(entry.arrival_round - self.scene.rounds_before, 1),
                zone_attack=entry.zone_attack,
                marked=self.stress_tracks.marked(entry, profiles[members - 1].tracks),
                taken=taken,
                stunts=character_stunts.stunts,
                patron=caster.patron(self.skills.ranks(entry), [aspect.name for aspect in aspects]),
                weave=caster.weave(),
                fields=fields_of(entry, self.scene, self.skills),
                leader=self._leader(side, entry),
                independent=entry.role.independent or entry.is_group,
            )
            for copy, name in enumerate(entry.copy_names())
        ]

    @staticmethod
    def _tier(side: int, entry: FateCharacter) -> int:
        if entry.role.hazard:
            return HAZARD
        if entry.is_group:
            return NAMELESS
        if entry.tier:
            return TIERS.index(entry.tier)
        return PLAYER if side == PARTY else SUPPORTING

    def _profiles(
        self,
        side: int,
        entry: FateCharacter,
        written: FateCharacter,
        character_stunts: CharacterStunts,
    ) -> list[Profile]:
        ranks = self.skills.ranks(entry)
        attacks, advantage_methods = self.skills.methods(entry, character_stunts.stunts)
        if entry.filler:
            sizes = [(r, [b], n) for r, b, n in groups.fillers(entry, self.settings, self.skills)]
        elif entry.nameless:
            # A mob can grow, as others of its kind join it.
            kin = [
                e
                for e in self.scene.sides()[side]
                if self._merge_key(e) == self._merge_key(written)
            ]
            most = sum(other.count for other in kin)
            mob = groups.mob(entry, most, ranks, self.settings, self.stress_tracks)
            sizes = [(r, [b], n) for r, b, n in mob]
        else:
            sizes = [(ranks, self.stress_tracks.tracks(entry, self.skills.ranks(written)), 0)]
        stunts = character_stunts.stunts
        bonus_skills = [skill for each in stunts if each.favours_a_skill for skill in each.skills]
        listed = list(self.skills.by_folded_name.values())
        best = max(listed, key=lambda skill: sizes[0][0][skill.index])
        if [self.settings.approach_fit, self.settings.foes_approach_fit][side] != "100%":
            bonus_skills.append(
                best
            )  # so that the next best is kept, for when this one does not fit
        return [
            Profile(ranks, attacks, advantage_methods, tracks, best, bonus, bonus_skills)
            for ranks, tracks, bonus in sizes
        ]

    def _merge_key(self, entry: FateCharacter) -> str:
        """A key that is equal for mobs alike enough to merge. Empty for those that never do."""
        if not entry.nameless or groups.is_pooled(entry, self.settings):
            return ""
        ranks = sorted((name.casefold(), rank) for name, rank in entry.skills.items())
        same = {"nameless", "stress", "weapon", "armor", "ranges", "actions", "stunts"}
        return repr((ranks, entry.model_dump(include=same)))

    def _fate_points(self, entry: FateCharacter, tier: int) -> int:
        if entry.fate_points is not None:
            return entry.fate_points
        shared_out = self.settings.starting_points == "aspects"
        share = percent(self.settings.share_per_fight) if shared_out else 100
        return self._refresh(entry, tier) * share // 100

    def _refresh(self, entry: FateCharacter, tier: int) -> int:
        if entry.refresh is not None:
            return entry.refresh
        if self.settings.starting_points == "aspects" and not entry.is_group:
            return len(entry.all_aspects)
        return self.settings.refresh if tier == PLAYER else 0

    def _rating(self, written: int | None, usual: int) -> tuple[int, int]:
        rating = usual if written is None else written
        covered = {"main harm": self.skills.harms[:1], "physical": [PHYSICAL]}.get(
            self.settings.ratings_cover, [PHYSICAL, MENTAL]
        )
        return rating * (PHYSICAL in covered), rating * (MENTAL in covered)

    def _leader(self, side: int, entry: FateCharacter) -> str:
        if not entry.attached_to:
            return ""
        leaders = {
            name: name
            for other in self.scene.sides()[side]
            if not other.is_group and not other.attached_to
            for name in other.copy_names()
        }
        with within("attached_to"):
            if entry.arrives != 1:
                raise InputError("an attached follower arrives with its leader. Remove arrives.")
            return look_up("leader", entry.attached_to, leaders)
