"""Put an answer before the Critic, and keep a flagged one out of recall."""

from contextlib import nullcontext

from critic.case import Case, Known
from critic.review import MOST_KNOWN, review
from inference.catalog import Profile, Role
from inference.errors import Unusable
from inference.text import leading
from interviews.models import Flag, Turn
from interviews.talking import MOST_LATELY, Commit, happenings
from personas.answering import SPOKEN, TODAY, when
from personas.memory import set_excluded
from personas.models import Memory
from personas.recall import RELEVANCE_ONLY, recall, recallable


def review_turn(turn: Turn, commit: Commit) -> None:
    llm, now = turn.interview.wave.study.llm, turn.memory.made_at
    known = _bearing_on(turn, profile := llm.profile(Role.CRITIC))
    known.sort(key=lambda memory: memory.pk)
    case = Case(
        question=turn.question,
        answer=turn.answer,
        known=[_dated(memory, when(memory, now)) for memory in known],
        happened=[_dated(memory, when(memory, now)) for memory in _lately(turn, profile)],
        room=_just_heard(turn, profile),
    )
    try:
        faults = review(llm, case, f"turn/{turn.pk}/review")
    except Unusable:
        turn.review = Turn.Review.FAILED
        Turn.objects.filter(pk=turn.pk, review=Turn.Review.PENDING).update(review=turn.review)
        return
    turn.review = Turn.Review.CHECKED
    # With no flag to store, it is one statement that is harmless to repeat.
    with commit() if faults else nullcontext():
        # Not only if still pending: a verdict that arrives after a cancel is as good as any.
        turn.save(update_fields=["review"])
        for kind, reason, index in faults:
            earlier = None if index is None else known[index]
            Flag.objects.create(turn=turn, kind=kind, reason=reason, earlier=earlier)
        if faults:
            set_excluded(turn.memory, True)


def _bearing_on(turn: Turn, profile: Profile) -> list[Memory]:
    """The person's story and earlier statements. Relevance alone makes a retry choose the same."""
    own_words = recallable(turn.interview.persona).filter(
        kind__in=[Memory.Kind.BACKGROUND, *SPOKEN], pk__lt=turn.memory_id
    )
    room = profile.room_for_all()
    best = recall(own_words, turn.answer, turn.memory.made_at, MOST_KNOWN, RELEVANCE_ONLY, room)
    return leading((item.memory for item in best), room or profile.budget // 3)


def _lately(turn: Turn, profile: Profile) -> list[Memory]:
    interview = turn.interview
    if interview.wave.number == 1 and not interview.room_id:
        return []
    before = happenings(interview).filter(pk__lt=turn.memory_id).order_by("-pk")
    return leading(before[: 2 * MOST_LATELY], profile.budget // 6)[::-1]


def _just_heard(turn: Turn, profile: Profile) -> list[str]:
    """What the others in a group had said on the same question."""
    room = turn.interview.room
    if not room or "groups" not in turn.interview.wave.company or turn.kind == Turn.Kind.PRIVATE:
        return []
    before = room.turns.filter(item=turn.item, pk__lt=turn.pk).exclude(kind=Turn.Kind.PRIVATE)
    theirs = before.exclude(interview=turn.interview).reverse().values_list("answer", flat=True)
    return leading(theirs, profile.budget // 6)[::-1]


def _dated(memory: Memory, date: str) -> Known:
    timeless = memory.kind == Memory.Kind.BACKGROUND or date == TODAY
    return Known(memory.text, memory.question, "" if timeless else date)
