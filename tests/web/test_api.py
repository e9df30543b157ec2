import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.test import Client
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error

from greenroom.api import api
from greenroom.models import Token
from greenroom.tokens import issue
from inference.threads import then_release
from interviews.models import Member, Study
from tests.conftest import MARIA, TOM

STUDY = {"title": "Dentists", "goal": "Learn why.", "people": [MARIA, TOM], "probes": 0}
STUDY |= {"questions": ["How do you book?", "Why?"], "concept": None}
OPERATIONS = [
    (method, path)
    for path, methods in api.get_openapi_schema(path_prefix="/api/")["paths"].items()
    for method in methods
]


class Program(Client):
    def __init__(self, user):
        self.token = issue(user, "A script")
        super().__init__(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"}
        )

    def send(self, path, body=None, key=""):
        headers = {"Idempotency-Key": key} if key else {}
        return self.post(f"/api/studies{path}", body or {}, "application/json", headers=headers)

    def read(self, path, **query):
        return self.get(f"/api/studies{path}", query).json()


@pytest.fixture
def program(me):
    return Program(me.user)


def address(path, study):
    return path.format(study_id=study.pk, suffix="json")


def test_a_program_does_the_whole_job(program, finish):
    created = program.send("", STUDY | {"people": [MARIA | {"attributes": {"age": 37}}, TOM]})
    assert created.status_code == 201
    study, at = Study.objects.get(), f"/{created.json()['id']}"
    assert finish(study).status == "ready"
    assert program.read(f"{at}/estimate")["tokens"] > 0
    program.send(f"{at}/run")
    assert program.send(f"{at}/pause").json()["status"] == "paused"
    assert program.send(f"{at}/run", {"budget": 2.5}).json()["budget"] == 2.5
    finish(study)
    program.send(
        f"{at}/waves", {"questions": ["And now?"], "after": "3w", "who": "Tom", "life": False}
    )
    finish(study)
    assert program.read(at).items() >= {"status": "done", "waves": 2, "answers": 5}.items()
    page = program.read(f"{at}/turns", offset=4, limit=3)
    assert (page["count"], [turn["question"] for turn in page["items"]]) == (5, ["And now?"])
    exported = program.read(f"{at}/export/json")
    assert (
        program.read(f"{at}/findings", limit=1)["items"][0]["claim"]
        == exported["findings"][0]["claim"]
    )
    assert program.read("")["count"] == 1


def test_a_repeat_with_the_same_key_starts_nothing_twice(program, colleague):
    def create(_):
        return then_release(Program(Token.objects.first().user).send, "", STUDY, "one").json()["id"]

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(create, range(4))) == {Study.objects.get().pk}
    at = f"/{Study.objects.get().pk}"
    program.send(f"{at}/run")
    later = {"questions": ["Now?"], "after": "1w"}
    assert [program.send(f"{at}/waves", later, "two").json()["waves"] for _ in range(2)] == [2, 2]
    assert Study.objects.get().panel.skipped.days == 7
    assert program.send(f"{at}/waves", later, "one").status_code == 409
    assert Program(colleague().user).send("", STUDY, "one").status_code == 201


def test_a_refused_request_does_not_use_its_key_up(program):
    assert program.send("", STUDY | {"groups": {"view": "Fine."}}, "key").status_code == 422
    assert program.send("", STUDY, "key").status_code == 201


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"panel": {"size": 5_001}}, "`panel.size` is over the limit of 5,000"),
        ({"guide": "README.md"}, "upload it together"),
        ({"titel": "x"}, "Did you mean `title`?"),
    ],
)
def test_it_has_the_study_files_limits_and_reads_no_file(program, change, cause):
    response = program.send("", STUDY | change)
    assert (response.status_code, Study.objects.exists()) == (422, False)
    assert cause in response.json()["detail"]


def test_every_operation_has_the_admins_permissions(run_study, me, colleague):
    study = run_study()
    outsider = Program(colleague(is_superuser=True).user)
    viewer = Program(colleague(study, Member.Role.VIEWER).user)
    for method, path in OPERATIONS:
        url = address(path, study)
        assert (path, me.generic(method.upper(), url).status_code) == (path, 401)  # A session.
        if "{" in path:
            statuses = [who.generic(method.upper(), url).status_code for who in (outsider, viewer)]
            assert (path, statuses) == (path, [404, 403 if method == "post" else 200])
    assert outsider.read("")["count"] == 0


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(me, colleague):
    [token] = re.findall(r"gr_\S+", me.do("tokens", name="Notebook"))

    def status():
        return (
            Client().get("/api/studies", headers={"Authorization": f"Bearer {token}"}).status_code
        )

    assert token not in me.see("tokens") + repr(list(Token.objects.values()))
    assert colleague().post(f"/tokens/{Token.objects.get().pk}/revoke/").status_code == 404
    assert status() == 200
    type(me.user).objects.update(is_active=False)
    assert status() == 401
    type(me.user).objects.update(is_active=True)
    me.do("revoke_token", Token.objects.get())
    assert status() == 401


def test_its_description_needs_an_account(me):
    for url in ("/api/docs", "/api/openapi.json"):
        assert (me.get(url).status_code, Client().get(url).status_code) == (200, 302)


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_schemathesis_finds_no_server_error(program, run_study, method, path):
    study = run_study()
    described = json.loads(json.dumps(api.get_openapi_schema(path_prefix="/api/")))
    schema = schemathesis.openapi.from_dict(described)
    operation, app = schema[path][method], get_wsgi_application()

    @settings(max_examples=12, suppress_health_check=list(HealthCheck))
    @given(case=operation.as_strategy())
    def check(case):
        if case.path_parameters and case.path_parameters["study_id"] % 3:
            case.path_parameters["study_id"] = study.pk
        response = case.call(app=app, headers={"Authorization": f"Bearer {program.token}"})
        assert response.status_code != 401
        case.validate_response(response, checks=[not_a_server_error])

    check()


def test_turns_can_be_searched_and_closed_answers_paged(program, finish):
    survey = {"questions": [{"ask": "Which?", "one_of": ["Phone", "Web"]}]}
    at = f"/{program.send('', STUDY | {'survey': survey}).json()['id']}"
    program.send(f"{at}/run")
    finish(Study.objects.get())
    found = program.read(f"{at}/turns", words="tom booking")
    assert [(t["name"], t["question"]) for t in found["items"]] == [
        (TOM["name"], "How do you book?")
    ]
    page = program.read(f"{at}/responses", offset=1)
    assert (page["count"], [given["question"] for given in page["items"]]) == (2, ["Which?"])


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("get", "studies/", 404), ("post", "nothing", 404), ("get", "", 404), ("put", "studies", 405)],
)
def test_a_wrong_address_or_method_is_refused_in_json(program, method, path, status):
    refusal = getattr(program, method)(f"/api/{path}")
    assert (refusal.status_code, list(refusal.json())) == (status, ["detail"])
