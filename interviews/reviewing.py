"""Put an answer before the Critic, and keep a flagged one out of recall."""

from contextlib import nullcontext

from critic.case import Case, Known
from critic.review import MOST_KNOWN, review
from inference.catalog import Profile, Role
from inference.errors import Unusable
from inference.text import leading, trailing
from interviews.models import Flag, Turn
from interviews.talking import MOST_LATELY, Commit, happenings
from personas.answering import SPOKEN, TODAY, when
from personas.memory import set_excluded
from personas.models import Memory
from personas.recall import RELEVANCE_ONLY, recall, recallable

# A player may lie to the others, and a private reason has nobody to flatter.
NO_FAULT_IN_PLAY: dict[str, str] = {
    Turn.Kind.REMARK: Flag.Kind.CONTRADICTION,
    Turn.Kind.MOVE: Flag.Kind.SYCOPHANTIC,
}


def review_turn(turn: Turn, commit: Commit) -> None:
    llm, now = turn.interview.wave.study.llm, turn.memory.made_at
    known = _bearing_on(turn, profile := llm.profile(Role.CRITIC))
    known.sort(key=lambda memory: memory.pk)
    case = Case(
        question=turn.question,
        answer=turn.answer,
        known=[_dated(memory, when(memory, now)) for memory in known],
        happened=_lately(turn, profile),
        room=_just_heard(turn, profile),
    )
    try:
        faults = review(llm, case, f"turn/{turn.pk}/review")
    except Unusable:
        turn.review = Turn.Review.FAILED
        Turn.objects.filter(pk=turn.pk, review=Turn.Review.PENDING).update(review=turn.review)
        return
    if "scenario" in turn.interview.wave.company:
        faults = [fault for fault in faults if fault.kind != NO_FAULT_IN_PLAY.get(turn.kind)]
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
    if turn.kind == Turn.Kind.PRIVATE:  # To differ from the view before is what is measured.
        own_words = own_words.exclude(turn__interview=turn.interview, turn__kind=turn.kind)
    elif turn.kind == Turn.Kind.MOVE:  # Each round is a new choice, and the talk may be a bluff.
        own_words = own_words.exclude(turn__interview=turn.interview)
    room = profile.room_for_all()
    best = recall(own_words, turn.answer, turn.memory.made_at, MOST_KNOWN, RELEVANCE_ONLY, room)
    return leading((item.memory for item in best), room or profile.budget // 3)


def _lately(turn: Turn, profile: Profile) -> list[Known]:
    """What they have lived through or been told, which may explain a change."""
    interview, now = turn.interview, turn.memory.made_at
    if interview.wave.number == 1 and not interview.room_id:
        return []
    if turn.kind == Turn.Kind.PRIVATE and (discussion := _others(turn, profile)):
        return [Known(f"Somebody in the group said: “{words}”") for words in discussion]
    told = recallable(interview.persona).filter(kind=Memory.Kind.HEARD)
    before = (happenings(interview) | told).filter(pk__lt=turn.memory_id).order_by("-pk")
    latest = leading(before[: 2 * MOST_LATELY], profile.budget // 6)
    return [_dated(memory, when(memory, now)) for memory in reversed(latest)]


def _just_heard(turn: Turn, profile: Profile) -> list[str]:
    aloud = "groups" in turn.interview.wave.company and turn.kind != Turn.Kind.PRIVATE
    return _others(turn, profile) if aloud else []


def _others(turn: Turn, profile: Profile) -> list[str]:
    """What the rest of a group had said aloud, from this question on."""
    before = Turn.objects.filter(
        interview__room=turn.interview.room_id, item__gte=turn.item, pk__lt=turn.pk
    )
    theirs = before.exclude(kind=Turn.Kind.PRIVATE).exclude(interview=turn.interview)
    said = theirs.order_by("pk").values_list("answer", flat=True)
    return trailing(list(said), profile.budget // 6)


def _dated(memory: Memory, date: str) -> Known:
    timeless = memory.kind == Memory.Kind.BACKGROUND or date == TODAY
    return Known(memory.text, memory.question, "" if timeless else date)
