"""Put an answer before the Critic, and keep a flagged one out of recall."""

from critic.case import Case, Known
from critic.review import MOST_KNOWN, review
from inference.catalog import Role
from inference.errors import Unusable
from inference.text import leading
from interviews.models import Flag, Turn
from interviews.talking import Commit
from personas.answering import TODAY, ago
from personas.memory import set_excluded
from personas.models import Memory
from personas.recall import RELEVANCE_ONLY, rank, recall, recallable


def review_next(person_id: int, commit: Commit) -> None:
    """Answers are reviewed in order, so that none is judged against a flagged one."""
    pending = Turn.objects.filter(interview__persona=person_id, review=Turn.Review.PENDING)
    turn = pending.select_related("memory", "interview__persona", "interview__wave__study").first()
    if turn is None:
        return
    llm, now = turn.interview.wave.study.llm, turn.memory.made_at
    known = leading(_bearing_on(turn), llm.profile(Role.CRITIC).budget // 3)
    known.sort(key=lambda memory: memory.pk)
    case = Case(
        question=turn.question,
        answer=turn.answer,
        known=[_dated(memory, ago(memory.made_at, now)) for memory in known],
    )
    try:
        faults = review(llm, case, f"turn/{turn.pk}/review")
    except Unusable:
        pending.filter(pk=turn.pk).update(review=Turn.Review.FAILED)
        return
    _fill_in_relevance(turn)
    with commit():
        # Not only if still pending: a verdict that arrives after a cancel is as good as any.
        Turn.objects.filter(pk=turn.pk).update(review=Turn.Review.CHECKED, recalled=turn.recalled)
        for kind, reason, index in faults:
            earlier = None if index is None else known[index]
            Flag.objects.create(turn=turn, kind=kind, reason=reason, earlier=earlier)
        if faults:
            set_excluded(turn.memory, True)


def _fill_in_relevance(turn: Turn) -> None:
    """The answer did not wait for a ranking that it had no use for, but a reader wants one."""
    if unranked := {item["memory"]: item for item in turn.recalled if item["relevance"] is None}:
        among = Memory.objects.filter(pk__in=unranked)
        for memory, scores in rank(
            among, turn.question, turn.memory.made_at, len(unranked), RELEVANCE_ONLY
        ):
            unranked[memory.pk]["relevance"] = scores.relevance


def _bearing_on(turn: Turn) -> list[Memory]:
    """The person's story and earlier statements. Relevance alone makes a retry choose the same."""
    own_words = recallable(turn.interview.persona).filter(
        kind__in=[Memory.Kind.BACKGROUND, Memory.Kind.STATEMENT], pk__lt=turn.memory_id
    )
    best = recall(own_words, turn.answer, turn.memory.made_at, MOST_KNOWN, RELEVANCE_ONLY)
    return [item.memory for item in best]


def _dated(memory: Memory, when: str) -> Known:
    timeless = memory.kind == Memory.Kind.BACKGROUND or when == TODAY
    return Known(memory.text, memory.question, "" if timeless else when)
