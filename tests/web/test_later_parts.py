"""What the pages show of later waves, rooms, quotas and controls."""

import pytest
import yaml
from django.urls import reverse

from groups.models import Hearing
from interviews.models import Room
from tests.groups.conftest import people

MARKUP = '<img src=x onerror="alert(1)">{{ 7*7 }}'


def test_a_transcript_shows_what_happened_before_a_later_wave(me, run_study):
    wave = {"after": "2d", "life": False, "events": ["The clinic closed."], "questions": ["Now?"]}
    study = run_study(later=[wave])
    page = me.see("transcript", study, study.panel.people.first())
    assert page.index("What went wrong?") < page.index("The clinic closed.") < page.index("Now?")


def test_a_town_marks_each_meeting_that_passed_the_news_on(me, run_study):
    study = run_study(people=people(6), word_of_mouth={"news": "NEWS.", "tell": "Bo", "days": 1})
    told = Hearing.objects.exclude(teller=None).count()
    assert me.see("room", study, Room.objects.get()).count("was passed on") == told > 0


def test_a_quota_may_be_called_items(me, new_study):
    panel = {"size": 2, "quotas": {"items": {"few": 50, "many": 50}}}
    assert "many" in me.see("cast", new_study(False, people=[], audience="Buyers", panel=panel))


@pytest.mark.parametrize(("show", "warned"), [({}, True), ({"show": "concept"}, False)])
def test_a_concept_that_no_wave_shows_is_pointed_out(me, new_study, show, warned):
    later = [{"after": "1w", "questions": [{"ask": "And now?"} | show]}]
    study = new_study(False, concept="An app.", later=later)
    assert ("nobody will hear it" in me.see("cast", study)) == warned
    typed = {"questions": "Why?", "concept": "An app.", "later": yaml.dump(later)}
    assert ("nobody will hear it" in me.do("advice", **typed)) == warned


def test_a_refused_control_keeps_what_was_typed(me, run_study):
    typed = {"kind": "rerun", "vary": "model", "model": "nobody:knows", "agreed": 9}
    page = me.post(reverse("controls", args=[run_study().pk]), typed).content.decode()
    assert 'value="nobody:knows"' in page
