"""Sentences that the pages and every export word alike. Their numbers come from code."""

from collections.abc import Mapping, Sized

from findings.analysis import Fieldwork
from findings.counts import Counted
from findings.phrases import Phrases


def wording_of(work: Fieldwork | None) -> Phrases:
    return Phrases(work.phrases if work else {})


def count(finding: Counted, work: Fieldwork) -> str:
    return wording_of(work)("count", some=len(finding.people), all=len(work.heard))


def breakdown(finding: Counted, work: Fieldwork) -> str:
    say, sentences = wording_of(work), []
    if finding.people:
        volunteered = len(finding.volunteered)
        sentences += [
            _tally(say, finding.by_stance).capitalize() + ".",
            say("volunteered", some=volunteered, rest=len(finding.people) - volunteered),
        ]
    if work.flagged:
        with_flagged = len(finding.people_with_flagged)
        sentences.append(say("with_flagged", some=with_flagged, all=len(work.heard)))
    return " ".join(sentences)


def coverage(work: Fieldwork, people: Sized) -> str:
    say = wording_of(work)
    kinds = f" ({_tally(say, work.flags)})" if work.flags else ""
    sentences = [
        say("heard", some=len(work.heard), all=len(people), waves=work.waves, answers=work.answers),
        f"{say('flagged')}: {work.flagged}{kinds}.",
        f"{say('unchecked')}: {work.unchecked}.",
        say("not_evidence"),
        say("critic_misses"),
    ]
    return " ".join(sentences)


def _tally(say: Phrases, counts: Mapping[str, int]) -> str:
    return ", ".join(f"{say(name)} {n}" for name, n in sorted(counts.items(), reverse=True))
