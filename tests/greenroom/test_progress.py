import pytest
from django.db import OperationalError

from greenroom.cli import progress
from greenroom.local.errors import ServiceFailed


def test_a_watcher_outlasts_a_database_that_goes_before_its_first_look(run_study, monkeypatch):
    study, feed, outages = run_study(), progress.Feed, [OperationalError()]

    def flaky(*given):
        if outages:
            raise outages.pop()
        return feed(*given)

    monkeypatch.setattr(progress, "Feed", flaky)
    assert progress.watch(study, None).status == "done"


def test_it_gives_up_on_a_database_that_stays_away(transactional_db, monkeypatch):
    def away():
        raise OperationalError

    monkeypatch.setattr(progress, "PATIENCE", 0)
    with pytest.raises(ServiceFailed, match="greenroom resume"):
        progress.patiently(away)
