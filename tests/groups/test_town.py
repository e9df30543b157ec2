import random

import pytest

from findings.export import FORMATS, export
from findings.gathering import document
from groups.models import Hearing, Meeting, Tie
from groups.town.ties import TIMES, Network
from interviews import studies, waves
from interviews.models import Flag
from interviews.spec import FollowUpSpec
from tests.groups.conftest import leaks, people, report
from tests.standin import Fault

NEWS = {"news": "NEWS of a party.", "tell": "Bo", "days": 1}


@pytest.fixture
def run_town(run_study):
    def run_town(size=6, **fields):
        return run_study(people=people(size), questions=["Any news?"], word_of_mouth=NEWS | fields)

    return run_town


def spread(study):
    return document(study).company.spreads[-1]


def test_news_travels_only_from_those_who_know_to_those_they_meet(run_town, model):
    study = run_town(8, invitation="The party.")
    first, *others = Hearing.objects.all()
    assert (first.person.name, first.day, len(others) > 2) == ("Bo", 0, True)
    met = {frozenset((m.opener, m.other)) for m in Meeting.objects.all()}
    for n, hearing in enumerate(others):
        assert hearing.teller in [earlier.person for earlier in (first, *others[:n])]
        assert {hearing.teller, hearing.person} in met
        assert (hearing.plan.kind, hearing.came) == ("plan", True)
    assert spread(study).knew == [1, 1 + len(others)]
    assert leaks(model) == []


def test_nobody_learns_what_is_not_said_aloud(run_town, model):
    model.rule("Chat", lambda _: {"says": "Nice day.", "keep_in_touch": False})
    result = spread(run_town())
    assert (result.knew, result.density[0]) == ([1, 1], result.density[1])
    assert {r.speaker for r in model.requests if "NEWS" in r.text and r.speaker} == {"Bo"}


def test_density_counts_the_listed_ties_and_the_new_ones(run_town, finish):
    study = run_town(5, ties=["family: Ann, Bo, Cy", {"friends": ["Cy", "Di"]}, "friends: Bo, Ann"])
    before, after = spread(study).density
    assert (before, after) == (4 / 10, Tie.objects.count() / 10)
    assert after > before
    waves.follow_up(study, FollowUpSpec(word_of_mouth="Other NEWS."))
    assert spread(finish(study)).density[0] == after


def test_an_invented_claim_is_flagged_and_counted(run_town, model):
    model.rule("Chat", lambda _: {"says": "Nice day.", "keep_in_touch": False})
    claim = {"answer": "Yes, the NEWS.", "importance": 3}
    model.rule("Answer", lambda r: r.speaker in ("Ann", "Bo") and claim)
    study = run_town(4)
    flag = Flag.objects.get()
    assert (flag.kind, flag.turn.interview.persona.name) == ("invented", "Ann")
    assert "Of 4 people asked afterwards, 2 said that they knew" in report(study)
    assert "bears out: 1, or 25.0% of the answers" in report(study)


def test_a_claim_that_a_memory_bears_out_is_not_invented(run_town, model):
    model.rule("Chat", lambda r: {"says": "Some NEWS.", "keep_in_touch": False})
    model.rule("Mention", lambda r: "Said: Some" in r.messages[-1] and {"mentions": "no"})
    model.rule("Answer", lambda _: {"answer": "Yes, the NEWS.", "importance": 3})
    result = spread(run_town(2))
    assert (result.knew, result.claims, result.invented) == ([1, 1], 2, 0)


def test_a_failed_talk_never_happened_and_a_failed_town_resumes(run_town, model, finish):
    model.rule("Chat", lambda r: r.speaker == "Ann" and Fault())
    study = run_town()
    assert (spread(study).lost, spread(study).meetings) == (4, 8)
    assert "POISON" not in export(study, "json").decode()
    model.rule("Chat", lambda r: "It is evening" in r.text and Fault())
    study = run_town()
    assert study.status == "failed"
    model.rules.clear()
    studies.resume(study)
    assert (spread(finish(study)).meetings, spread(study).lost) == (12, 0)


def test_the_days_pass_on_the_panels_clock_and_reach_every_export(run_town):
    study = run_town(4, days=2, news="<b>NEWS</b>")
    assert study.panel.skipped.days == 2
    page = export(study, "html").decode()
    assert (page.count('type="radio"'), "<b>NEWS" in page) == (3, False)
    assert all(export(study, suffix) for suffix in FORMATS)


@pytest.mark.parametrize("size", [2, 7, 2_000])
def test_everybody_but_one_meets_exactly_one_other(size):
    rng, everybody = random.Random(size), list(range(size))
    pairs = (rng.sample(everybody, 2) for _ in everybody)
    network = Network(Tie(one_id=a, other_id=b, kind="family") for a, b in pairs)
    met = [person for pair in network.pairs(everybody, TIMES[0], "seed") for person in pair]
    assert len(set(met)) == len(met) == size - size % 2


def test_a_town_in_which_nobody_could_decide_fails_and_resumes(run_town, model, finish):
    model.rule("Decision", lambda _: Fault())
    study = run_town(3, invitation="The party.")
    assert study.status == "failed"
    model.rules.clear()
    studies.resume(study)
    assert {heard.came for heard in spread(finish(study)).hearings} == {True}


def test_ties_outlast_a_wave_that_their_people_were_not_in(run_town, finish):
    study = run_town(5, ties=["family: Di, Ed"])
    for who in ("Ann, Bo", []):
        waves.follow_up(study, FollowUpSpec(word_of_mouth="Other NEWS.", who=who))
        study = finish(study)
    ties = study.waves.last().rooms.get().ties
    assert ties.get(one__name="Di", other__name="Ed").kind == "family"


def test_somebody_who_is_cast_after_the_days_is_not_counted_as_there(run_study, model, finish):
    model.rule("Life", lambda _: Fault(ending="refused"))
    study = run_study(people=people(3), audience="Townsfolk", panel={"size": 4}, word_of_mouth=NEWS)
    model.rules.clear()
    studies.resume(study)
    result = spread(finish(study))
    assert (study.panel.people.filter(error="").count(), result.people, result.asked) == (4, 3, 3)
