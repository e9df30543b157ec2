"""Counting what happened in a study's rooms. One that did not finish is left out."""

from collections.abc import Iterator

from groups.models import View
from groups.private_views import question_of
from groups.results import Company, Group, Shift, Weeks, Words
from groups.rounds.tally import tally_rounds
from groups.town.tally import tally_spread
from interviews.models import Room, Study, Turn


def tally_company(study: Study) -> Company:
    rooms = Room.objects.filter(wave__study=study, over=True).select_related("wave")
    runs = [room for room in rooms if room.kind == "scenario"]
    return Company(
        groups=[_group(room) for room in rooms if room.kind == "groups"],
        spreads=[tally_spread(room) for room in rooms if room.kind == "word_of_mouth"],
        rounds=tally_rounds(study, runs) if runs else None,
        weeks=list(_weeks(study)),
    )


def _group(room: Room) -> Group:
    views = View.objects.filter(turn__interview__room=room).order_by("turn__interview")
    views = views.select_related("turn__interview", "swayed_by__interview")
    before = {view.turn.interview_id: view for view in views if not view.after}
    sound = set(room.turns.sound().values_list("pk", flat=True))
    shifts = [
        Shift(
            person=after.turn.interview.persona_id,
            before=(first := before[after.turn.interview_id]).rating,
            after=after.rating,
            reason=_words(after.turn, sound),
            flagged=not {first.turn_id, after.turn_id} <= sound,
            swayed_by=after.swayed_by and _words(after.swayed_by, sound),
        )
        for after in views
        if after.after
    ]
    ask, scale, _ = question_of(room.wave)
    return Group(
        wave=room.wave.number, number=room.number, ask=ask, scale=list(scale), shifts=shifts
    )


def _words(turn: Turn, sound: set[int]) -> Words:
    person = turn.interview.persona_id
    return Words(turn=turn.pk, person=person, text=turn.answer, sound=turn.pk in sound)


def _weeks(study: Study) -> Iterator[Weeks]:
    for wave in study.waves.exclude(gap={}):
        everybody, gap = study.panel.people.filter(error="").count(), wave.gap
        events = [(e["text"], len(e["people"] or ()) or everybody) for e in gap["events"]]
        yield Weeks(wave=wave.number, days=gap["days"], lived=gap["life"], events=events)
