"""Removing a study, and what the web pages leave behind."""

import shutil
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from greenroom.models import Errand, Lease, Submission
from greenroom.report_files import report_folder
from inference import ledger
from inference.models import Account
from interviews.models import Study

KEPT = timedelta(days=1)


def delete_study(study: Study) -> None:
    ledger.hold(study.account_id, "It is being deleted.")
    with transaction.atomic():
        # With its lease gone, a job in flight can commit nothing more.
        Lease.objects.filter(job__regex=rf"^\w+/{study.pk}/").delete()
        for account in Account.objects.select_for_update().filter(pk=study.account_id):
            account.delete()
        study.panel.delete()
    with suppress(FileNotFoundError):
        shutil.rmtree(report_folder(study))


def forget_old_requests() -> None:
    old = timezone.now() - KEPT
    Account.objects.filter(errand__created_at__lt=old).delete()
    Errand.objects.filter(created_at__lt=old).exclude(kind=Errand.Kind.ANSWER).delete()
    Submission.objects.filter(created_at__lt=old).delete()
