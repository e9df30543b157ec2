import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice
from typing import Any

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from findings.models import Quote
from inference.catalog import Model
from interviews.materials import Material
from interviews.models import Turn

PURPOSES = {
    "draft": "Drafted a guide",
    "milieu": "Chose jobs and places for the cast",
    "life": "Wrote a person's story",
    "lead-in": "Led into a question",
    "probe": "Considered a probe",
    "answer": "Answered a question",
    "choices": "Answered closed questions",
    "plan": "Planned the time between waves",
    "days": "Lived the days that mattered",
    "view": "Gave a view in private",
    "stand": "Checked a remark against the room",
    "chat": "Talked with somebody",
    "mention": "Checked some words for the news",
    "intend": "Thought over the news",
    "decide": "Decided whether to turn up",
    "say": "Spoke before a round",
    "act": "Chose a move",
    "conduct": "Checked a move against its goal",
    "legal": "Ruled whether a move was allowed",
    "rule": "Ruled on a round",
    "decoy": "Wrote a decoy",
    "opposite": "Wrote a statement's opposite",
    "review": "Checked an answer",
    "reflection": "Reflected on their answers",
    "notes": "Took notes on an interview",
    "translation": "Translated the report's own words",
    "themes": "Formed themes",
    "evidence": "Looked for evidence",
    "check": "Checked quotes against their claims",
    "summary": "Summed up the findings",
    "questions": "Wrote questions for real customers",
    "bearing": "Looked for answers to your question",
    "reply": "Answered your question from the transcripts",
}

register = template.Library()
register.filter("split", lambda text: text.split())


@register.filter
def dollars(amount: Decimal | None) -> str:
    return "under $0.01" if amount and amount < Decimal("0.01") else f"${amount or 0:,.2f}"


@register.filter
def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(5, round(seconds / 5) * 5)} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 5_400 else f"{seconds / 3_600:.1f} hours"


@register.filter
def destination(spec: str) -> str:
    return Model.parse(spec).destination


@register.filter
def described(material: Material, model_by_role: Mapping[str, str]) -> str:
    return material.describe(model_by_role)


@register.filter
def first_texts(material: Material) -> list[tuple[str, str]]:
    """One more than a preview shows, so that it can tell that there are more."""
    return list(islice(material.texts(), 201))


@register.filter
def purpose(step: str) -> str:
    """What a call was for, from the last word of its step that we know."""
    return next((PURPOSES[word] for word in reversed(step.split("/")) if word in PURPOSES), step)


@register.filter
def get(mapping: Mapping[Any, Any], key: object) -> object:
    return mapping.get(key) if mapping else None


@register.filter
def pairs(mapping: Mapping[Any, Any]) -> Iterable[tuple[Any, Any]]:
    """For keys that a user chose: `.items` would find one that is called so."""
    return mapping.items() if mapping else ()


@register.filter
def with_quote(turn: Turn, quote: Quote | None) -> SafeString:
    spans = [(quote.start, quote.end)] if quote and quote.turn_id == turn.pk else []
    return _marked(turn.answer, spans)


@register.filter
def with_words(text: str, words: list[str]) -> SafeString:
    pattern = "|".join(map(re.escape, words))
    return _marked(text, (m.span() for m in re.finditer(pattern, text, re.I)) if words else [])


def _marked(text: str, spans: Iterable[tuple[int, int]]) -> SafeString:
    pieces, done = [], 0
    for start, end in spans:
        pieces.append((text[done:start], text[start:end]))
        done = end
    return format_html_join("", "{}<mark>{}</mark>", pieces) + format_html_join(
        "", "{}", [[text[done:]]]
    )
