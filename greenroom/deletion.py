"""Removing a study, and what the web pages leave behind."""

import shutil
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
        Account.objects.select_for_update().get(pk=study.account_id).delete()
        study.panel.delete()
    if (folder := report_folder(study)).exists():
        shutil.rmtree(folder)


def forget_old_requests() -> None:
    old = timezone.now() - KEPT
    Account.objects.filter(errand__created_at__lt=old).delete()
    Errand.objects.filter(created_at__lt=old).delete()
    Submission.objects.filter(created_at__lt=old).delete()
