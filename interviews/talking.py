"""One turn: the Director asks, the person answers, and the answer becomes a memory."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from director.guide import Move
from director.moves import Doubt, Said, View, next_move
from inference.errors import Unusable
from interviews.models import Flag, Interview, Turn, Wave
from personas.answering import Answer, Exchange, Scene, ago, answer
from personas.memory import remember
from personas.models import Memory
from personas.recall import Recalled, recall, recallable, refresh

Commit = Callable[[], AbstractContextManager[object]]

STATEMENTS_FOR_DIRECTOR = 3
CONCEPT_IMPORTANCE = 5
SHOWING = "Here is an idea. It does not exist yet, so you have never seen or used it:"


def talk(person_id: int, commit: Commit) -> None:
    """Take a turn in the person's earliest wave. `commit` fails unless we still hold them."""
    interviews = Interview.objects.in_full().filter(persona=person_id)
    if interview := interviews.filter(state=Interview.State.TALKING).first():
        try:
            _take_turn(interview, commit)
        except Unusable as error:
            interview.fail(error)


def _take_turn(interview: Interview, commit: Commit) -> None:
    study = interview.wave.study
    turns = list(interview.turns.select_related("memory").defer("memory__embedding"))
    step = f"interview/{interview.pk}/{len(turns) + 1}"
    heard = study.concept if study.concept and _has_heard_concept(interview) else ""

    if interview.asking:
        move = Move(**interview.asking)
    elif chosen := next_move(study.llm, _view(interview, turns, heard), step):
        move = chosen
        # A flag could change the move on a second try, and the stored answer would not fit it.
        with commit():
            interview.change(asking=move.model_dump())
    else:
        with commit():
            _stop_talking(interview)
        return

    scene = Scene(
        now=interview.wave.now(),
        asked=_spoken(move, study.concept),
        history=[Exchange(_spoken(turn, study.concept), turn.memory) for turn in turns],
        last_met=_last_met(interview),
        heard=heard,
    )
    reply, recalled = answer(study.llm, interview.persona, scene, f"{step}/answer")
    with commit():
        if move.shows_concept and not heard:
            kind = Memory.Kind.OBSERVATION
            remember(interview.persona, kind, study.concept, CONCEPT_IMPORTANCE, scene.now)
        _store(interview, len(turns) + 1, move, reply, recalled)


def _stop_talking(interview: Interview) -> None:
    """Unless a chat has gained a question since it was read. The lock makes a later one wait."""
    Interview.objects.select_for_update().get(pk=interview.pk)
    if Wave.objects.get(pk=interview.wave_id).guide == interview.wave.guide:
        interview.change(state=Interview.State.CLOSING)


def _view(interview: Interview, turns: list[Turn], heard: str) -> View:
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
        best = recall(said, cue, interview.wave.now(), STATEMENTS_FOR_DIRECTOR)
        return [item.memory.text for item in best]

    return View(
        guide=interview.wave.guide,
        item=item,
        thread=[Said(turn.question, turn.answer) for turn in turns if turn.item == item],
        asked=[turn.question for turn in turns],
        goal=study.goal,
        concept_to_come=bool(study.concept and not heard),
        doubt=doubt,
        recall=statements,
    )


def _store(
    interview: Interview, position: int, move: Move, reply: Answer, recalled: list[Recalled]
) -> None:
    now, kind = interview.wave.now(), Memory.Kind.STATEMENT
    interview.turns.create(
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
    interview.change(asking=None)


def _spoken(turn: Turn | Move, concept: str) -> str:
    if turn.shows_concept:
        return f"{SHOWING} {concept}\n{turn.question}"
    return f"{turn.lead_in} {turn.question}".strip()


def _has_heard_concept(interview: Interview) -> bool:
    return Turn.objects.filter(interview__persona=interview.persona, shows_concept=True).exists()


def _last_met(interview: Interview) -> str:
    wave = interview.wave
    if wave.number == 1:
        return ""
    earlier = Turn.objects.filter(
        interview__persona=interview.persona, interview__wave__number__lt=wave.number
    )
    date = earlier.values_list("interview__wave__date", flat=True).last()
    return ago(date, wave.date) if date else ""
