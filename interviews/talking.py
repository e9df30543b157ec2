"""Turn after turn: the Director asks, the person answers, and the answer becomes a memory."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime

from django.db.models import Q, QuerySet

from director.guide import Move
from director.moves import Answered, Doubt, View, next_move
from inference.catalog import Role
from interviews.concept import concept_heard, hear_concept
from interviews.models import Flag, Interview, Turn, Wave
from personas.answering import Answer, Exchange, Scene, ago, answer, showing
from personas.memory import remember
from personas.models import Memory
from personas.recall import Recalled, recall, recallable, refresh

Commit = Callable[[], AbstractContextManager[object]]

STATEMENTS_FOR_DIRECTOR = 3
MOST_LATELY = 8


def talk(interview: Interview, turns: list[Turn], commit: Commit) -> Iterator[Turn]:
    """Each new turn, once it is stored and added to `turns`, until there is no more to ask."""
    study = interview.wave.study
    opening = opening_scene(interview)
    heard = opening.heard
    while interview.state == Interview.State.TALKING:
        step = f"interview/{interview.pk}/{len(turns) + 1}"
        if not (move := _move(interview, _view(interview, turns, heard), step, commit)):
            with commit():
                return _stop_talking(interview)
        scene = replace(
            opening,
            now=interview.wave.now(),
            asked=spoken(interview, move),
            history=[Exchange(spoken(interview, turn), turn.memory) for turn in turns],
            heard=heard,
            pictures=study.pictures if heard or move.shows_concept else (),
        )
        reply, recalled = answer(study.llm, interview.persona, scene, f"{step}/answer")
        with commit():
            if move.shows_concept and not heard:
                heard = study.concept
                hear_concept(study, interview.persona, scene.now)
            turns.append(store(interview, len(turns) + 1, move, reply, recalled))
            still_open = interview.change(asking=None)
        yield turns[-1]
        if not still_open:
            return


def opening_scene(interview: Interview) -> Scene:
    """What has happened since they were last asked is in mind, whatever the question."""
    wave, person = interview.wave, interview.persona
    scene = Scene(wave.now(), "", heard=concept_heard(wave.study, person))
    if not (met := _last_met(interview)):
        return scene
    since = happenings(interview).filter(made_at__gte=met).order_by("-importance", "-pk")
    lately = list(since.values_list("pk", flat=True)[:MOST_LATELY])
    return replace(scene, last_met=ago(met, wave.date), uppermost=lately)


def happenings(interview: Interview) -> QuerySet[Memory]:
    seen = recallable(interview.persona).filter(kind=Memory.Kind.OBSERVATION)
    return seen.exclude(text=interview.wave.study.concept)


def _move(interview: Interview, view: View, step: str, commit: Commit) -> Move | None:
    if "groups" in interview.wave.company:  # The guide was gone through together.
        return None
    if interview.asking:
        return Move(**interview.asking)
    move = next_move(interview.wave.study.llm, view, step)
    # A flag could change the Director's move on a second try, and a stored answer would not fit.
    if move and interview.wave.directed:
        with commit():
            interview.change(asking=move.model_dump())
    return move


def _stop_talking(interview: Interview) -> None:
    """Unless a chat has gained a question since it was read. The lock makes a later one wait."""
    if interview.wave.is_chat:
        Interview.objects.select_for_update().get(pk=interview.pk)
        if Wave.objects.get(pk=interview.wave_id).guide != interview.wave.guide:
            return
    interview.change(state=Interview.State.CLOSING)


def _view(interview: Interview, turns: list[Turn], heard: str) -> View:
    turns = [turn for turn in turns if turn.kind in Turn.ASKED]
    study, item = interview.wave.study, turns[-1].item if turns else -1

    def doubt() -> Doubt | None:
        flags = Flag.objects.standing().filter(turn__interview=interview, challenged=False)
        if not (flag := flags.select_related("turn", "earlier").last()):
            return None
        return Doubt(
            flag.pk, flag.kind, flag.turn.answer, flag.earlier.text if flag.earlier else ""
        )

    def statements(cue: str) -> list[str]:
        said = recallable(interview.persona).filter(kind=Memory.Kind.STATEMENT)
        room = study.llm.profile(Role.DIRECTOR).room_for_all()
        best = recall(said, cue, interview.wave.now(), STATEMENTS_FOR_DIRECTOR, room=room)
        return [item.memory.text for item in best]

    return View(
        guide=interview.wave.guide,
        item=item,
        thread=[Answered(turn.question, turn.answer) for turn in turns if turn.item == item],
        asked=[turn.question for turn in turns],
        goal=study.goal,
        concept_to_come=bool(study.concept and not heard) or "concepts" in interview.wave.survey,
        doubt=doubt,
        recall=statements,
    )


def store(
    interview: Interview, position: int, move: Move, reply: Answer, recalled: list[Recalled]
) -> Turn:
    now, kind = interview.wave.now(), Memory.Kind.STATEMENT
    turn = Turn.objects.create(
        interview=interview,
        **move.model_dump(exclude={"challenges"}),
        position=position,
        answer=reply.answer,
        memory=remember(
            interview.persona, kind, reply.answer, reply.importance, now, move.question
        ),
        recalled=[{"memory": item.memory.pk, **item.scores._asdict()} for item in recalled],
    )
    refresh(recalled, now)
    if move.challenges:
        Flag.objects.filter(turn__flags=move.challenges).update(challenged=True)
    return turn


def spoken(interview: Interview, turn: Turn | Move) -> str:
    if turn.shows_concept:
        return f"{showing(interview.persona)} {interview.wave.study.concept}\n{turn.question}"
    return f"{turn.lead_in} {turn.question}".strip()


def _last_met(interview: Interview) -> datetime | None:
    if (number := interview.wave.number) == 1:
        return None
    earlier = interview.persona.interviews.filter(wave__number__lt=number)
    answered = earlier.filter(Q(turns__isnull=False) | ~Q(wave__survey={}))
    return answered.values_list("wave__date", flat=True).last()
