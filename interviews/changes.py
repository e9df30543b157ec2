"""What every change to a study does first and last, inside its transaction."""

from django.db.models import F

from inference.models import Account
from intake.errors import BadInput
from interviews.models import Study


def locked(study: Study) -> Study:
    """The study as it is now. Two changes at once take turns."""
    return Study.objects.select_for_update(no_key=True).get(pk=study.pk)


def unstarted(study: Study) -> Study:
    if (study := locked(study)).started:
        raise BadInput("This study has started, so it cannot be changed. Duplicate it instead.")
    return study


def able_to_go_on(study: Study) -> Study:
    """More work must not start, or resume, a study that somebody has left waiting."""
    if not (study := locked(study)).started:
        raise BadInput("This study has not been started yet.")
    if study.status == "paused":
        raise BadInput(f"This study is paused, so resume it first. {study.cause}")
    return study


def reopen(study: Study, **fields: object) -> None:
    """Put a study back at the first stage; `advance` passes over those with nothing to do."""
    Study.objects.filter(pk=study.pk).update(
        stage=Study.Stage.CASTING, error="", revision=F("revision") + 1, **fields
    )
    Account.objects.filter(pk=study.account_id).update(hold="")
