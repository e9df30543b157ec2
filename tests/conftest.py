import shutil
from collections import deque
from decimal import Decimal

import pytest
from hypothesis import settings

from greenroom import environment, tasks
from greenroom.accounts import owner
from greenroom.local import services, stores
from inference import gate
from inference.catalog import configured_models
from inference.llm import LLM
from inference.models import Account
from inference.threads import Alongside
from interviews.studies import create_study
from interviews.study_spec import StudySpec
from personas.models import Panel
from tests.sandbox import Sandbox
from tests.standin import StandIn

pytest_plugins = ["tests.clinic"]

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

MARIA = {"name": "Maria Okafor", "stance": "skeptic", "about": "Maria is a nurse. She has no car."}
TOM = {"name": "Tom Reyes", "about": "Tom drives a bus."}


@pytest.fixture(scope="session", autouse=True)
def _home():
    services.load_django()
    yield
    services.stop()
    shutil.rmtree(environment.HOME)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(_home):
    stores.start_postgres()


@pytest.fixture(scope="session")
def _server():
    with StandIn() as server:
        yield server


@pytest.fixture
def model(_server, monkeypatch):
    """The scripted model, standing where every provider would."""
    _server.reset()
    for name, value in _server.environment().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("inference.llm.FIRST_WAIT", 0.001)
    monkeypatch.setattr(gate, "gates", {})
    return _server


@pytest.fixture
def llm(model, transactional_db):
    return LLM(Account.objects.create(budget=Decimal(10)).pk, configured_models())


@pytest.fixture
def persona(transactional_db):
    return Panel.objects.create().people.create(name=MARIA["name"], story=MARIA["about"])


@pytest.fixture
def queue(monkeypatch):
    """Wake-ups, kept here instead of in Redis so that a test can deliver them one by one."""
    keys = deque()
    # And each verdict lands before the next question, so that every run is the same.
    monkeypatch.setattr(Alongside, "add", lambda _, work, *args, **more: work(*args, **more))
    monkeypatch.setattr(tasks.work, "delay", keys.append)
    return keys


@pytest.fixture
def finish(queue):
    def finish(study):
        tasks.advance(study.pk)
        while queue:
            tasks.work(queue.popleft())
        return type(study).objects.get(pk=study.pk)

    return finish


@pytest.fixture
def new_study(model, transactional_db):
    def new_study(started=True, **fields):
        given = {"title": "Dentists", "goal": "Learn why patients leave.", "probes": 0}
        given |= {"people": [MARIA, TOM], "questions": ["How do you book?", "What went wrong?"]}
        return create_study(StudySpec(**given | fields), owner(), started)

    return new_study


@pytest.fixture
def run_study(new_study, finish):
    return lambda **fields: finish(new_study(**fields))


@pytest.fixture
def sandbox(model, tmp_path):
    """The real command, with its own PostgreSQL, Redis and worker."""
    with Sandbox(tmp_path, model.environment()) as box:
        yield box
