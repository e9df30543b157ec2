import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from personas.quotas import apportion, deal
from personas.traits import LOCALES, age_range, draw_name
from tests.conftest import MARIA
from tests.standin import Fault

PANEL = {
    "size": 12,
    "quotas": {"age": {"25-44": 50, "45-70": 50}, "plan": {"free": 75, "paid": 25}},
}
SAME = {"work": "She lives alone", "habit": "She books by phone.", "event": "She went last spring."}


def test_quotas_and_stances_are_met_exactly(run_study):
    people = list(run_study(audience="Patients", people=[], panel=PANEL).panel.people.all())
    assert Counter(person.segments["plan"] for person in people) == {"free": 9, "paid": 3}
    assert Counter(int(person.attributes["age"]) < 45 for person in people) == {True: 6, False: 6}
    assert Counter(person.stance for person in people) == {"skeptic": 4, "neutral": 8}
    assert Counter(person.attributes["gender"] for person in people) == {"woman": 6, "man": 6}
    assert len({person.name for person in people}) == 12
    assert all(person.memories.filter(kind="background").count() == 3 for person in people)


def test_listed_people_are_used_as_written_and_count(run_study, model):
    study = run_study(audience="Patients", people=[MARIA], panel={"size": 3})
    maria, *cast = study.panel.people.all()
    assert (maria.name, maria.story, maria.attributes) == (MARIA["name"], MARIA["about"], {})
    assert [person.stance for person in cast] == ["neutral", "neutral"]
    assert len(model.asked("Life")) == 2


def test_a_near_duplicate_is_recast(run_study, model):
    model.script("Life", SAME, SAME | {"event": "She went last autumn."})
    study = run_study(audience="Patients", people=[], panel={"size": 2})
    stories = [person.story for person in study.panel.people.all()]
    assert ["by phone" in story for story in stories] == [True, False]
    assert all(stories)


def test_somebody_who_cannot_be_cast_is_reported_and_the_rest_go_on(run_study, model):
    model.rule("Life", lambda _: Fault(ending="refused"))
    study = run_study(audience="Patients", panel={"size": 3})
    assert study.status == "done"
    assert [gap["cause"] for gap in study.reports.get().fieldwork["gaps"]] == [
        "The model's reply was refused."
    ]


@given(st.lists(st.integers(1, 50), min_size=1, max_size=6), st.integers(0, 200))
def test_each_group_is_within_one_person_of_its_share(weights, size):
    counts = apportion(dict(enumerate(weights)), size)
    assert counts.total() == size
    assert all(abs(counts[i] - w * size / sum(weights)) < 1 for i, w in enumerate(weights))


def test_skeptics_are_spread_over_the_quotas():
    seats = deal({"stance": Counter(skeptic=4, neutral=8), "age": Counter(young=6, old=6)}, 12)
    assert Counter(s["age"] for s in seats if s["stance"] == "skeptic") == {"young": 2, "old": 2}


@pytest.mark.parametrize("country", LOCALES)
def test_every_country_has_names_enough(country):
    taken, rng = set(), random.Random(0)
    assert len({draw_name(country, gender, taken, rng) for gender in ["woman", "man"] * 20}) == 40


@pytest.mark.parametrize(
    ("group", "ages"),
    [
        ("25–44", (25, 44)),
        ("65+", (65, 90)),
        ("under 30", (18, 29)),
        ("30s", (30, 39)),
        ("old", None),
    ],
)
def test_it_reads_age_groups(group, ages):
    assert age_range(group) == ages


def test_no_reply_rests_on_a_bound_that_anthropic_would_not_enforce(run_study, model):
    run_study(audience="Patients", panel={"size": 3}, probes=1)
    schemas = str([request.schema for request in model.requests])
    assert "youngest" in schemas
    assert not any(bound in schemas for bound in ("minimum", "maximum", "Length", "maxItems"))


@pytest.mark.parametrize(("audience", "there"), [("Dayton's patients", True), ("Patients", False)])
def test_everybody_lives_in_a_city_only_if_the_audience_names_it(run_study, audience, there):
    study = run_study(people=[], audience=audience, panel={"size": 3}, started=False)
    assert [p.attributes["place"] == "Dayton" for p in study.panel.people.all()] == [there] * 3
