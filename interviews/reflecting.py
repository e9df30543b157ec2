"""Reflection on the answers whose verdicts are in."""

from interviews.models import Interview, Turn
from interviews.talking import Commit
from personas.models import Memory
from personas.reflection import THRESHOLD, reflect, remember_insights


def reflect_if_due(interview: Interview, turns: list[Turn], commit: Commit, ending: bool) -> None:
    fresh = [turn for turn in turns if turn.checked and not turn.reflected]
    enough = sum(turn.memory.importance for turn in fresh) >= THRESHOLD
    ending = ending and not interview.wave.is_chat  # A chat ends after every message.
    if not (enough or (fresh and ending)):
        return
    sound = Memory.objects.filter(pk__in=[turn.memory_id for turn in fresh], excluded=False)
    insights = reflect(interview.wave.study.llm, interview.persona, list(sound.defer("embedding")))
    with commit():
        remember_insights(interview.persona, insights, interview.wave.now())
        Turn.objects.filter(pk__in=[turn.pk for turn in fresh]).update(reflected=True)
    for turn in fresh:
        turn.reflected = True
