"""Removing a study or an import, and what the web pages leave behind."""

import shutil
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from greenroom.models import Errand, Lease, Submission
from greenroom.report_files import report_folder
from inference import ledger
from inference.models import Account
from intake.errors import BadInput
from interviews.changes import locked
from interviews.copies import discard_copies
from interviews.imports import delete_import
from interviews.models import Import, Study

KEPT = timedelta(days=1)


def delete_study(study: Study) -> None:
    ledger.hold(study.account_id, "It is being deleted.")
    with transaction.atomic():
        # With its lease gone, a job in flight can commit nothing more.
        Lease.objects.filter(job__regex=rf"^\w+/{study.pk}/").delete()
        discard_copies(study)
        for account in Account.objects.select_for_update().filter(pk=study.account_id):
            account.delete()
        study.panel.delete()
    with suppress(FileNotFoundError):
        shutil.rmtree(report_folder(study))


def delete_with_its_traces(study: Study, stored: Import) -> None:
    """Any report, and any answer to a researcher, may hold the words of those who go with it."""
    with transaction.atomic():
        errands = Errand.objects.filter(study=locked(study))
        # A job in flight has the words in hand, and would write them back.
        at_work = Lease.objects.filter(job__regex=rf"^\w+/{study.pk}/").exists()
        if at_work or errands.waiting().exists() or Study.objects.running().filter(pk=study.pk):
            raise BadInput("This study is at work. Pause it or let it finish, then try again.")
        study.reports.all().delete()
        errands.delete()
        discard_copies(study)
        study.controls.all().delete()
        delete_import(study, stored)
    with suppress(FileNotFoundError):
        shutil.rmtree(report_folder(study))


def forget_old_requests() -> None:
    old = timezone.now() - KEPT
    Account.objects.filter(errand__created_at__lt=old).delete()
    Errand.objects.filter(created_at__lt=old).exclude(kind=Errand.Kind.ANSWER).delete()
    Import.objects.filter(study=None, created_at__lt=old).delete()
    Submission.objects.filter(created_at__lt=old).delete()
