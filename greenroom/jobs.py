"""The kinds of work. Each does the next thing that is due, if any, so repeating it is harmless."""

from collections.abc import Callable
from typing import NamedTuple

from findings.analysis import write_report
from inference.errors import Unusable
from interviews import closing, reviewing, talking
from interviews.models import Study
from personas.casting import cast


class Job(NamedTuple):
    kind: str
    study: int
    person: int = 0  # Whose interviews it is for; 0 for the whole study.

    @classmethod
    def parse(cls, key: str) -> "Job":
        kind, study, person = key.split("/")
        return cls(kind, int(study), int(person))

    def __str__(self) -> str:
        return "/".join(map(str, self))


def _cast(job: Job, commit: talking.Commit) -> None:
    if study := Study.objects.filter(pk=job.study).first():
        cast(study.llm, study.panel)


def _report(job: Job, commit: talking.Commit) -> None:
    study = Study.objects.filter(pk=job.study, stage=Study.Stage.ANALYSING).first()
    if study and not study.reports.filter(revision=study.revision).exists():
        try:
            write_report(study)
        except Unusable as error:
            unchanged = Study.objects.filter(pk=study.pk, revision=study.revision)
            unchanged.update(stage=Study.Stage.FAILED, error=f"No report was written. {error}")


WORK: dict[str, Callable[[Job, talking.Commit], None]] = {
    "cast": _cast,
    "talk": lambda job, commit: talking.talk(job.person, commit),
    "review": lambda job, commit: reviewing.review_next(job.person, commit),
    "reflect": lambda job, commit: closing.reflect_next(job.person, commit),
    "report": _report,
}
