"""The fields for focus groups and word of mouth, for any form that makes a wave."""

from typing import Any

from django import forms

from greenroom.web.forms.base import box, line, number
from intake.typed.lines import each_line
from interviews.company import GroupsSpec


class CompanyFields(forms.Form):
    groups = number("Group size", "From 3 to 8. They discuss the questions above together.")
    view = line(
        "Private view",
        "A statement that each rates in private, before and after. If empty, the concept.",
    )
    word_of_mouth = box(
        "The news", "People meet and talk. Your first question then asks who knows."
    )
    tell = line("Told first", "Names or segments, with commas. If empty, the first person.")
    days = number("Days", "From 1 to 14. If empty, 2.")
    invitation = line("Invitation", "Optional: what it invites them to, to see who turns up.")
    ties = box(
        "Ties",
        "One circle to a line: family, colleagues or friends. If empty, they are drawn by lot.",
        placeholder="family: Maria, Tom",
    )


def company_given(given: dict[str, Any]) -> dict[str, Any]:
    """`given`, with these fields under the two keys that a spec has for them."""
    groups = {"size": given["groups"], "view": given["view"]}
    talk = {
        "news": given["word_of_mouth"],
        "tell": given["tell"],
        "days": given["days"],
        "invitation": given["invitation"],
        "ties": each_line(given["ties"]),
    }
    rest = {name: value for name, value in given.items() if name not in CompanyFields.base_fields}
    filled = {"groups": groups, "word_of_mouth": talk}
    return rest | {key: fields for key, fields in filled.items() if any(fields.values())}


def company_typed(given: dict[str, Any]) -> dict[str, Any]:
    groups, talk = given.get("groups"), given.get("word_of_mouth") or {}
    ties = (f"{circle['kind']}: {', '.join(circle['people'])}" for circle in talk.get("ties", []))
    return talk | {
        "groups": "" if groups is None else GroupsSpec(**groups).size,
        "view": (groups or {}).get("view"),
        "word_of_mouth": talk.get("news"),
        "tell": ", ".join(talk.get("tell", [])),
        "ties": "\n".join(ties),
    }
