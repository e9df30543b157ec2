"""One interview, from wherever it stands to its end."""

from collections.abc import Callable
from itertools import chain

from inference.errors import Unusable
from inference.threads import Alongside
from interviews.between import catch_up
from interviews.doorway import wait_for_a_place
from interviews.models import Interview, Study, Turn
from interviews.reflecting import reflect_if_due
from interviews.reviewing import review_turn
from interviews.talking import Commit, talk

Reader = Callable[[Study, list[Turn]], None]
LastStep = Callable[[Interview, Commit], None]


def conduct(person_id: int, commit: Commit, read_ahead: Reader, *last_steps: LastStep) -> None:
    """The person's earliest open interview. `commit` fails unless we still hold them."""
    wait_for_a_place(person_id)
    waiting = Interview.objects.in_full().filter(persona=person_id, state__in=Interview.OPEN)
    if not (interview := waiting.first()) or (interview.room and not interview.room.over):
        return
    turns = list(interview.turns.select_related("memory").defer("memory__embedding"))
    try:
        catch_up(interview, commit)
        _converse(interview, turns, commit)
        if interview.state == Interview.State.CLOSING:
            for step in last_steps:
                step(interview, commit)
            _close(interview, turns, commit, read_ahead)
    except Unusable as error:
        interview.fail(error)


def _converse(interview: Interview, turns: list[Turn], commit: Commit) -> None:
    """Answers are reviewed in order, so that none is judged against a flagged one."""
    pending = [turn for turn in turns if turn.review == Turn.Review.PENDING]
    with Alongside() as alongside:
        for turn in chain(pending, talk(interview, turns, commit)):
            alongside.add(review_turn, turn, commit)
            alongside.add(reflect_if_due, interview, turns, commit, ending=False)


def _close(interview: Interview, turns: list[Turn], commit: Commit, read_ahead: Reader) -> None:
    with Alongside() as alongside:
        alongside.add(reflect_if_due, interview, turns, commit, ending=True)
        if interview.wave.study.report_due and turns:
            read_ahead(interview.wave.study, turns)
    with commit():
        closing = Interview.objects.filter(pk=interview.pk, state=Interview.State.CLOSING)
        closing.exclude(turns__review=Turn.Review.PENDING).update(state=Interview.State.DONE)
