"""An answer does not wait for a ranking that it has no use for, but its reader wants one."""

from collections.abc import Callable

from interviews.models import UNSCORED, Turn
from personas.models import Memory
from personas.recall import RELEVANCE_ONLY, rank


def score_recalls(busy: Callable[[], bool] = lambda: False) -> None:
    """The latest turn first, since that is the one being read."""
    unscored = Turn.objects.filter(UNSCORED).select_related("memory").order_by("-pk")
    while (turn := unscored.first()) and not busy():
        _fill_in_relevance(turn)


def _fill_in_relevance(turn: Turn) -> None:
    unranked = {item["memory"]: item for item in turn.recalled if item["relevance"] is None}
    among = Memory.objects.filter(pk__in=unranked)
    ranked = rank(among, turn.question, turn.memory.made_at, len(unranked), RELEVANCE_ONLY)
    found = {memory.pk: scores.relevance for memory, scores in ranked}
    for pk, item in unranked.items():
        item["relevance"] = found.get(pk, 0)
    Turn.objects.filter(pk=turn.pk).update(recalled=turn.recalled)
