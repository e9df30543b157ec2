"""Sentences that the pages and every export word alike. They hold only numbers and our words."""

from collections.abc import Sized

from findings.analysis import Fieldwork
from findings.counts import Counted


def breakdown(finding: Counted, work: Fieldwork) -> str:
    sentences = []
    if finding.people:
        stances = sorted(finding.by_stance.items(), reverse=True)
        volunteered = len(finding.volunteered)
        sentences += [
            ", ".join(f"{n} {s}" if s == "neutral" else _some(n, s) for s, n in stances) + ".",
            f"{volunteered} volunteered it, {len(finding.people) - volunteered} prompted.",
        ]
    if work.flagged:
        with_flagged = len(finding.people_with_flagged)
        sentences.append(f"{with_flagged} of {len(work.heard)} with flagged answers included.")
    return " ".join(sentences)


def coverage(work: Fieldwork, people: Sized) -> str:
    kinds = ", ".join(f"{n} {kind.replace('_', ' ')}" for kind, n in sorted(work.flags.items()))
    flagged = f"{work.flagged} {'was' if work.flagged == 1 else 'were'} flagged ({kinds})"
    unchecked = f", and {work.unchecked} could not be checked" if work.unchecked else ""
    return (
        f"{len(work.heard)} of {len(people)} people were heard, in {_some(work.waves, 'wave')}. "
        f"Of {_some(work.answers, 'answer')}, {flagged if work.flagged else 'none was flagged'}"
        f"{unchecked}. Flagged and unchecked answers are not evidence. {work.critic_misses}"
    )


def _some(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
