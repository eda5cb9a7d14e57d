"""Stat blocks that stand in the text of an adventure, among scenes, rules and gear."""

import pytest

from autoplay import import_sheets

HEAD = "## Orla Finch\n\n### Aspects\n\n{}\n\n### Skills\n\nGood (+3) Fight\nFair (+2) Will\n\n"
ASPECTS = "High Concept: Ferry Captain\nTrouble: Owes the Toll"
ORLA = HEAD.format(ASPECTS)
HARM = "### Stress\n\nPhysical: □□ | Mental: □□□\n\n### Consequences\n\nMild (2) | Moderate (4)\n\n"


def only(text):
    (character,) = import_sheets(text=text).characters
    return character


def boxes(character):
    return {track: len(each) for track, each in character.sheet.tracks.items()}


def slots(character):
    return [slot.shifts for slot in character.sheet.slots]


def test_a_heading_that_was_run_into_a_paragraph_is_still_the_name():
    assert only(f"# The Crossing\n\nNobody crosses after dark.{ORLA}").name == "Orla Finch"


@pytest.mark.parametrize(
    "written",
    [
        "[Ferry Captain] • [Owes the Toll, and More] • [Sure Feet] • open slot",
        "[Ferry Captain]\n[Owes the Toll, and More]\n[Sure Feet]",
        "[Ferry Captain], [Owes the Toll, and More], [Sure\nFeet]",
        "`Ferry Captain]; `Owes the Toll, and More]; `Sure Feet]",
        "Name: [Ferry Captain]\n\nDebt: [Owes the Toll, and More]\n\nRelationships: [Sure Feet]",
        "Calling: Ferry Captain\nDebt: Owes the Toll, and More\nKnack: Sure Feet",
    ],
)
def test_brackets_and_labels_are_no_part_of_an_aspect(written):
    orla = only(HEAD.format(written))
    assert orla.name == "Orla Finch"
    assert orla.sheet.aspects == ["Ferry Captain", "Owes the Toll, and More", "Sure Feet"]


def test_a_colon_within_one_aspect_stays():
    written = "Ferry Captain\nRule One: Pay First"
    assert only(HEAD.format(written)).sheet.aspects == written.splitlines()


@pytest.mark.parametrize("gap", [" | ", ", ", " "])
def test_a_slot_with_a_strange_name_goes_by_its_number(gap):
    written = gap.join(["Mild (2)", "Moderate (4)", "Dire (6)"])
    assert slots(only(f"{ORLA}### Consequences\n\n{written}\n")) == [2, 4, 6]


@pytest.mark.parametrize("gap", [" | ", ", ", " / ", " • ", " "])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("box", ["□", "O", "[ ]"])
def test_a_third_track_on_the_line_adds_to_no_other(gap, place, box):
    tracks = [f"Physical: {box * 2}", f"Mental: {box * 3}"]
    tracks.insert(place, f"Dark Pact: {box * 4}")
    orla = only(f"{ORLA}### Stress\n\n{gap.join(tracks)}\n")
    assert boxes(orla) == {"physical": 2, "mental": 3, "Dark Pact": 4}


def test_the_harm_of_a_vehicle_is_not_its_owners():
    ferry = "### the ferry's stress\n\n□□□□\n\n### the ferry's slots\n\nMild (2) | Moderate (4)\n"
    orla = only(ORLA + HARM + ferry)
    assert (boxes(orla), slots(orla)) == ({"physical": 2, "mental": 3}, [2, 4])
    assert any("□□□□" in doubt for doubt in orla.warnings)


def test_the_stunts_of_the_next_chapter_are_not_the_characters():
    own = "### Stunts\n\nLong Pole: +2 to attack with Fight.\n\n"
    chapter = "## A new skill for those who sail\n\n### Stunts\n\nSea Legs: +2 to defend.\n"
    orla = only(ORLA + own + HARM + chapter)
    assert [stunt.name for stunt in orla.stunts] == ["Long Pole"]
    assert any("Sea Legs" in doubt for doubt in orla.warnings)


def test_rules_about_skills_make_no_character():
    rules = """## Passengers

### Approaches

They choose among three.

- Careful
- Clever
- Quick

Give them two at Fair (+2), and
one at Average (+1)

"""
    assert only(rules + ORLA).name == "Orla Finch"


def test_the_obstacles_below_a_block_are_not_its_skills():
    block = "## Eel\n\n### Skill modes\n\n+2 Biting, Hiding\n-2 Walking\n\n### Stress\n\n□\n\n"
    eel = only(f"{block}#### Obstacles\n\n- Great (+4) **Quicksand**\n")
    assert eel.sheet.skills == {"Biting": 2, "Hiding": 2, "Walking": -2}


def test_what_the_page_has_broken_before_a_capital_is_joined():
    others = "Other: Knows Every Sandbank • Feeds the River Cats • Will Not Be Talked\nDown"
    stunt = "Hail. When you enter a fight with a shout that shakes the reeds, roll\nProvoke first."
    orla = only(f"{HEAD.format(others)}### Stunts\n\n{stunt}\n")
    assert orla.sheet.aspects[-1] == "Will Not Be Talked Down"
    assert [each.name for each in orla.stunts] == ["Hail"]


def test_boxes_beside_an_aspect_are_listed():
    orla = only(HEAD.format("High Concept: [Ferry Captain] □□□"))
    assert orla.sheet.aspects == ["Ferry Captain"]
    assert any("□□□" in doubt for doubt in orla.warnings)


@pytest.mark.parametrize(
    ("wording", "keys"),
    [
        (
            "When you use your pole to defend against someone, use Will instead of Fight.",
            {"use": "Will", "instead_of": "Fight", "action": "defend", "applies": "50%"},
        ),
        (
            "Use Fight to attack everyone in your zone without splitting your shifts.",
            {"area": "zone", "skill": "Fight"},
        ),
    ],
)
def test_a_wording_keeps_its_action_and_drops_what_changes_nothing(wording, keys):
    assert only(f"{ORLA}### Stunts\n\nKnack: {wording}\n").stunts[0].keys == keys
