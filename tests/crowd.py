"""A finished study of any size, written straight to the tables, and the address of every page."""

import random
from decimal import Decimal

import numpy as np
from django.db.models import Max
from django.urls import reverse

from findings.fieldwork import Fieldwork
from findings.models import Finding, Quote
from greenroom.models import Errand
from greenroom.web import urls
from inference import embeddings
from inference.models import Call
from interviews.imports import keep
from interviews.materials import Passages
from interviews.models import Flag, Interview, Room, Study, Turn
from interviews.studies import create_study
from interviews.study_spec import StudySpec
from personas.models import Memory
from tests.standin import prose


def design(owner, people, questions, started=False):
    rng = random.Random(0)
    spec = StudySpec(
        title="A crowd",
        goal="Learn why.",
        audience="Patients",
        panel={"size": people, "quotas": {"age": {"25-44": 50, "45-70": 50}}},
        people=[
            {
                "name": f"Person {n}",
                "about": prose(rng, 3),
                "attributes": {"age": f"{30 + n % 2 * 20}"},
            }
            for n in range(people)
        ],
        questions=[f"What about visit {n}?" for n in range(questions)],
    )
    study = create_study(spec, owner, started)
    Study.objects.filter(pk=study.pk).update(stage="done" if started else "ready")
    return study


def crowd(owner, people, questions):
    """Every answer recalls memories, one in twenty is flagged, and all speak to ten findings."""
    study, rng = design(owner, people, questions, started=True), random.Random(0)
    interviews = Interview.objects.filter(wave__study=study)
    interviews.update(state="done")
    _in_one_room(study)
    stories = dict(Memory.objects.values_list("persona").annotate(Max("pk")).order_by())
    turns = [
        _turn(interview, item, stories[interview.persona_id], study.panel.now(), rng)
        for item in range(questions)
        for interview in interviews
    ]
    Memory.objects.bulk_create((turn.memory for turn in turns), 1_000)
    Turn.objects.bulk_create(turns, 1_000)
    Flag.objects.bulk_create(
        Flag(turn=turn, kind="contradiction", reason="No.", earlier_id=turn.recalled[0]["memory"])
        for turn in turns[::20]
    )
    call = {"account": study.account, "role": "persona", "outcome": "valid", "reserved": 0}
    call |= {"prompt": [["system", prose(rng, 30)], ["user", prose(rng, 30)]]}
    calls = (Call(step=n, price=Decimal("0.001"), **call) for n in range(len(turns) * 23 // 10))
    Call.objects.bulk_create(calls, 1_000)
    keep(study, [Passages(file="notes.txt", source="notes.txt", passages=[prose(rng, 3)] * 200)])
    _report(study, turns, people, rng)
    found = [turn.pk for turn in turns[:30]]
    Errand.objects.create(user=owner, kind="search", study=study, given="bus", result=found)
    return study


def _in_one_room(study):
    study.waves.update(company={"groups": {"view": "It is fine."}})
    room = study.waves.get().rooms.create(number=1, over=True)
    room.wave.interviews.update(room=room)


def _turn(interview, item, recalled, now, rng):
    said = {"question": f"What about visit {item}?", "text": prose(rng, 6), "importance": 5}
    memory = Memory(
        persona_id=interview.persona_id, kind="statement", made_at=now, recalled_at=now, **said
    )
    memory.embedding, memory.embedding_model = np.full(384, rng.random()), embeddings.MODEL
    return Turn(
        interview=interview,
        position=item + 1,
        item=item,
        kind="guide",
        question=memory.question,
        answer=memory.text,
        memory=memory,
        recalled=[{"memory": recalled, "relevance": 1, "recency": 1, "importance": 0.6}] * 3,
        review="checked",
    )


def _report(study, turns, people, rng):
    heard = [turn.interview.persona_id for turn in turns[:people]]
    counts = {"waves": 1, "answers": len(turns), "unchecked": 0, "flagged": len(turns[::20])}
    counts |= {"quotes_checked": 10 * people, "quotes_refused": 0}
    fieldwork = Fieldwork(
        heard=heard, gaps=[], flags={"contradiction": counts["flagged"]}, **counts
    )
    report = study.reports.create(revision=0, fieldwork=fieldwork.model_dump())
    findings = Finding.objects.bulk_create(
        Finding(report=report, theme=prose(rng, 1)) for _ in range(10)
    )
    span = {"start": 0, "end": 60, "prompted": False, "flagged": False}
    quotes = (
        Quote(finding=finding, turn=rng.choice(turns[n::people]), supports=n % 5 < 4, **span)
        for finding in findings
        for n in range(people)
    )
    Quote.objects.bulk_create(quotes, 1_000)


def addresses(study, ids_from=None):
    """Every address under a study, by name, so that a new page cannot escape the tests."""
    source = ids_from or study
    turns = Turn.objects.filter(interview__wave__study=source)
    ids = {
        "study_id": study,
        "person_id": source.panel.people.first(),
        "memory_id": Memory.objects.filter(persona__panel=source.panel).first(),
        "turn_id": turns.first(),
        "flag_id": Flag.objects.filter(turn__in=turns).first(),
        "finding_id": Finding.objects.filter(report__study=source).first(),
        "quote_id": Quote.objects.filter(turn__in=turns).first(),
        "report_id": source.reports.first(),
        "import_id": source.imports.first(),
        "room_id": Room.objects.filter(wave__study=source).first(),
        "errand_id": Errand.objects.filter(study=source).first(),
    }
    values = {name: row.pk if row else 0 for name, row in ids.items()} | {"suffix": "html"}
    return {
        url.name: reverse(
            url.name, kwargs={n: values[n] for n in ("study_id", *url.pattern.converters)}
        )
        for url in urls.study
    }


def pages(finished, unstarted):
    """Each page that a GET shows, at its heaviest."""
    done, draft = addresses(finished), addresses(unstarted)
    actions = {"cast_another", "start", "pause", "recast", "remove", "judge_flag", "rewrite"}
    actions |= {"merge_finding", "remove_finding", "mark_quote", "export"}
    return {name: url for name, url in done.items() if name not in actions} | {
        "home": "/",
        "new": "/new/",
        "edit": draft["edit"],
        "cast_preview": draft["cast"],
        "search_by_word": done["search"] + "?q=phone",
        "flagged": done["search"] + "?flagged",
        "ledger_last_page": done["ledger"] + "?page=99999",
    }
