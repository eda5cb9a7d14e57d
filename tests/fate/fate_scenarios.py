"""Generates Fate conflicts that use every key of the file and every setting."""

from pathlib import Path

from hypothesis import strategies as st

from autoplay.scenario.rules import load_rules
from autoplay.systems.fate.system import FATE

ZONES = ["A", "B", "C", "D"]


def some_of(**optional):
    return st.fixed_dictionaries({}, optional=optional)


def aspects(prefix):
    extras = some_of(
        hidden=st.booleans(), party_invokes=st.integers(0, 2), foe_invokes=st.integers(0, 1)
    )
    return st.lists(extras, max_size=2).map(
        lambda found: [{"name": f"{prefix} {n}", **each} for n, each in enumerate(found)]
    )


def house_rules():
    """Any switch either way, and any choice of words."""
    words = FATE.settings.fixed_words()
    switches = {
        name: st.booleans() if field.annotation is bool else st.sampled_from(words[name])
        for name, field in FATE.settings.model_fields.items()
        if field.annotation is bool or words[name]
    }
    return some_of(
        **switches,
        reserve=st.integers(0, 1),
        compel_chance=st.just("50%"),
        aspect_fit=st.just("70%"),
        free_moves=st.integers(0, 2),
        invoke_cap=st.integers(0, 2),
    )


@st.composite
def characters(draw, name, skills):
    sheet = draw(
        some_of(
            aspects=aspects(name),
            fate_points=st.integers(0, 3),
            weapon=st.integers(0, 3),
            armor=st.integers(0, 1),
            count=st.integers(1, 2),
            actions=st.integers(1, 2),
            arrives=st.integers(1, 3),
            zone_attack=st.booleans(),
        )
    )
    kinds = [
        {},
        {"tier": "main"},
        {"nameless": "average", "count": 3},
        {"nameless": "good"},
        {"stress": [1, 2], "consequences": [2], "hurt": {"stress": [1], "consequences": [2]}},
    ]
    return {
        "name": name,
        "zone": draw(st.sampled_from(ZONES)),
        "skills": draw(st.dictionaries(st.sampled_from(skills), st.integers(-1, 5), max_size=5)),
        **sheet,
        **draw(st.sampled_from(kinds)),
    }


@st.composite
def conflicts(draw, rules):
    settings = load_rules(rules, Path()).settings
    skills = sorted({*settings.attacks, *settings.sprint_skills, *settings.skills[:3]})
    party = [draw(characters(f"P{n}", skills)) for n in range(draw(st.integers(1, 3)))]
    foes = [draw(characters(f"F{n}", skills)) for n in range(draw(st.integers(1, 3)))]
    links = [["A", "B"], ["B", "C"], ["C", "D"], *draw(st.sampled_from([[], [["A", "C"]]]))]
    obstacle = {"between": ["B", "C"], "difficulty": 1, "blocks_sight": draw(st.booleans())}
    objectives = [
        {},
        {"reach": "D", "within": 6},
        {"hold_out": 3},
        {"take_out": "F0"},
        {"tasks": [{"name": "Job", "skill": skills[0], "zone": "B"}]},
    ]
    return {
        "rules": rules,
        "house_rules": draw(house_rules()) | {"round_limit": 8},
        "party": party,
        "foes": foes,
        "map": {
            "links": links,
            **draw(
                some_of(
                    obstacles=st.just([obstacle]),
                    blocked_sight=st.just([["A", "C"]]),
                    aspects=st.fixed_dictionaries({"B": aspects("Zone")}),
                )
            ),
        },
        "objective": draw(st.sampled_from(objectives)),
        **draw(
            some_of(
                aspects=aspects("Scene"),
                harm=st.sampled_from(["mental", "both"]),
                surprised=st.sampled_from(["party", "foes"]),
            )
        ),
    }
