"""How a file is read, as JSON or for a person. Each reader is imported only if it is needed."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from intake.files import LeftOut, read_file

Reading = dict[str, Any]

ROWS_SHOWN = 5


def show(path: Path, kind: str, sheet: str, as_json: bool) -> None:
    reading = _read(path, kind, sheet)
    if kind == "transcript" and not reading["speakers"]:
        click.echo("Note: it names no speakers. Put a name before each turn.", err=True)
    if as_json:
        return click.echo(json.dumps(reading))
    from inference.text import storable

    click.echo(storable("\n".join(_in_words(reading))))


def _read(path: Path, kind: str, sheet: str) -> Reading:
    match kind:
        case "guide":
            from intake.guides import read_guide

            guide = read_guide(read_file(path))
            questions = list(map(asdict, guide.questions))
            return {"questions": questions, "slots": guide.slots} | _left_out(guide.left_out)
        case "people":
            from intake.tables import read_table

            columns, rows, left_out = read_table(read_file(path), sheet)
            records = [dict(zip(columns, row, strict=True)) for row in rows]
            return {"columns": columns, "rows": records} | _left_out(left_out)
        case "transcript":
            from intake.transcripts import read_transcript

            transcript = read_transcript(read_file(path))
            turns = [turn._asdict() for turn in transcript.turns]
            return {"speakers": sorted(transcript.speakers), "turns": turns} | _left_out(
                transcript.left_out
            )
        case "document":
            from intake.documents import read_document

            paragraphs, left_out = read_document(read_file(path))
            return {"paragraphs": paragraphs} | _left_out(left_out)
    return _study(path)


def _study(path: Path) -> Reading:
    from greenroom.cli.notes import notes_on
    from inference.catalog import configured_models
    from interviews.reading import read_study_at

    spec = read_study_at(path)
    return {
        "notes": list(notes_on(spec, configured_models())),
        "questions": [{"ask": q.ask, "probes": q.follow_ups} for q in spec.questions],
        "sent": [
            {"file": material.file, "label": label, "text": text}
            for material in spec.materials
            for label, text in material.texts()
        ],
    }


def _left_out(parts: list[LeftOut]) -> Reading:
    return {"left_out": [part._asdict() for part in parts]}


def _in_words(reading: Reading) -> Iterator[str]:
    yield from reading.get("notes", [])
    for number, question in enumerate(reading.get("questions", []), 1):
        yield f"{number}. {question['ask']}"
        yield from (f"    - {probe}" for probe in question["probes"])
    if slots := reading.get("slots"):
        yield f"\nTo be filled in before a run: {', '.join(slots)}"
    if rows := reading.get("rows"):
        yield f"Rows: {len(rows):,}. The columns, each with its first values:"
        for name in reading["columns"]:
            yield f"  {name}: {' | '.join(row[name] for row in rows[:ROWS_SHOWN])}"
    yield from (f"{turn['speaker'] or '?'}: {turn['text']}" for turn in reading.get("turns", []))
    yield from reading.get("paragraphs", [])
    yield from (f"\n{s['file']} · {s['label']}\n{s['text']}" for s in reading.get("sent", []))
    if left_out := reading.get("left_out"):
        yield "\nLeft out:"
        yield from (f"  ({part['why']}) {part['text']}" for part in left_out)
