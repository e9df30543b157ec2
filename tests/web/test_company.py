import pytest

from groups.models import Hearing
from interviews.models import Room, Study
from tests.groups.conftest import people

FORM = {"title": "T", "goal": "Learn.", "audience": "Patients", "size": "3", "questions": "Why?"}


@pytest.fixture
def trio(run_study):
    return run_study(people=people(3))


def test_a_focus_group_is_typed_edited_run_and_read_in_order(me, finish):
    me.do("new", **FORM, groups="3", view="Phoning is fine.")
    study = finish(Study.objects.get())
    assert "Phoning is fine." in me.see("edit", study)
    me.do("start", study)
    assert "of 3 people had changed their private view" in me.see("findings", finish(study))
    assert me.see("room", study, Room.objects.get()).count("In private") >= 6


def test_word_of_mouth_is_a_follow_up(me, trio, finish):
    typed = {"word_of_mouth": "NEWS.", "tell": "Ann, Bo", "days": "1", "ties": "- family: Ann, Cy"}
    me.do("follow_up", trio, **typed)
    finish(trio)
    assert [hearing.person.name for hearing in Hearing.objects.filter(day=0)] == ["Ann", "Bo"]
    assert "Day 1, evening" in me.see("room", trio, Room.objects.get())


def test_events_and_a_diary_are_typed(me, trio, finish):
    me.do("follow_up", trio, questions="Today?", after="1", every="4", events="Snow. [day 6]")
    assert [len(wave.gap["events"]) for wave in finish(trio).waves.all()[1:]] == [0, 1]
    assert "Before it: Snow." in me.see("follow_up", trio)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"word_of_mouth": "NEWS.", "tell": "Zed"}, "Nobody in this study is called “Zed”"),
        ({"questions": "Why?", "groups": "9", "view": "Fine."}, "limit of 8"),
        ({"questions": "Why?", "after": "1", "events": "Snow. [dya 2]"}, "ends in a mark"),
    ],
)
def test_a_bad_follow_up_keeps_what_was_typed_and_adds_no_wave(me, trio, typed, cause):
    page = me.do("follow_up", trio, **typed)
    assert cause in page
    assert all(text in page for text in typed.values())
    assert trio.waves.count() == 1
