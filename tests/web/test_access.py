import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from greenroom.deletion import delete_study
from greenroom.models import Errand
from greenroom.report_files import save_report
from greenroom.tokens import issue
from greenroom.web.sign_in import link_for
from interviews.models import Member, Study
from tests.crowd import addresses, crowd, design, pages
from tests.web.conftest import text_of

Role = Member.Role
OUR_APPS = ("findings", "groups", "surveys", "interviews", "personas", "inference")


@pytest.fixture
def study(me):
    return crowd(me.user, people=2, questions=2)


def everything():
    tables = (table for app in OUR_APPS for table in apps.get_app_config(app).get_models())
    return {table.__name__: repr(list(table.objects.order_by("pk").values())) for table in tables}


@pytest.mark.parametrize("powers", [{}, {"is_superuser": True, "is_staff": True}])
def test_an_outsider_gets_404_on_every_address(study, colleague, powers):
    outsider, before = colleague(**powers), everything()
    for url in addresses(study).values():
        assert (url, outsider.get(url).status_code, outsider.post(url).status_code) == (
            url,
            404,
            404,
        )
    assert study.title not in outsider.see("home")
    assert everything() == before


def test_a_record_cannot_be_reached_through_another_study(study, colleague):
    outsider = colleague()
    theirs = design(outsider.user, people=2, questions=1)
    own, mixed = addresses(theirs), addresses(theirs, ids_from=study)
    for url in set(mixed.values()) - set(own.values()):
        assert {outsider.get(url).status_code, outsider.post(url).status_code} - {405} == {404}, url


def test_the_admins_own_lists_are_for_administrators_and_hold_no_study(study, me, colleague):
    autocomplete = "/admin/autocomplete/?app_label=interviews&model_name=member&field_name="
    accounts = ["/admin/auth/", "/admin/auth/user/", "/admin/auth/user/add/"]
    accounts += [f"/admin/auth/user/{me.user.pk}/{page}/" for page in ("change", "history")]
    accounts += [autocomplete + "user"]
    outsider = colleague(is_staff=True)
    assert {outsider.get(url).status_code for url in accounts} == {404}
    assert {me.get(url).status_code for url in accounts} == {200}
    for url in ("/admin/interviews/study/", "/admin/inference/call/", autocomplete + "study"):
        assert me.get(url).status_code == 404


def test_a_draft_is_only_its_authors(me, colleague):
    me.do("order_draft", goal="A secret goal.")
    assert colleague().get(f"/new/drafts/{Errand.objects.get().pk}/").status_code == 404


def test_nobody_signed_out_sees_anything(study):
    for url in ["/", "/new/", "/admin/auth/user/", *addresses(study).values()]:
        assert Client().get(url)["Location"].startswith("/admin/login/")


def test_no_get_changes_anything(study, me):
    draft = design(me.user, people=2, questions=1)
    before = everything()
    for url in [*addresses(study).values(), *addresses(draft).values()]:
        assert me.get(url).status_code in (200, 302, 404, 405)
    assert everything() == before


def test_a_viewer_reads_and_changes_nothing(study, colleague):
    viewer, urls = colleague(study, Role.VIEWER), addresses(study)
    before = everything()
    for name in ("cast", "run", "transcript", "person", "findings", "ledger", "export", "download"):
        assert viewer.get(urls[name]).status_code == 200
    assert {viewer.post(urls[name]).status_code for name in urls.keys() - {"search"}} == {403, 405}
    assert everything() == before


def test_only_an_owner_manages_members_and_deletes(study, me, colleague):
    editor, urls = colleague(study, Role.EDITOR), addresses(study)
    assert {editor.post(urls[name]).status_code for name in ("settings", "delete")} == {403}
    assert "needs an owner" in me.do("settings", study, username=me.user.username, role="")
    assert "No account is called “nobody”" in me.do("settings", study, username="nobody", role=1)
    me.do("settings", study, username=editor.user.username, role=Role.OWNER)
    editor.do("settings", study, username=me.user.username, role="")
    assert me.get(urls["cast"]).status_code == 404


def test_deleting_asks_first_and_leaves_nothing(study, me):
    folder = save_report(study).parent
    assert "cannot be undone" in me.see("delete", study)
    assert Study.objects.exists()
    me.do("delete", study)
    delete_study(study)  # The second half of a double click.
    assert [table for table, rows in everything().items() if rows != "[]"] == ["Purse"]
    assert not folder.exists()
    assert not Errand.objects.exists()


def test_the_number_of_queries_does_not_grow(me):
    def queries(people, questions):
        counts = {}
        finished, draft = crowd(me.user, people, questions), design(me.user, people, questions)
        for name, url in pages(finished, draft).items():
            with CaptureQueriesContext(connection) as made:
                assert me.get(url, follow=True).status_code == 200
            counts[name] = len(made)
        return counts

    assert queries(2, 2) == queries(60, 6)


def test_a_welcome_link_works_once_and_only_by_its_button(me):
    link, browser = urlsplit(link_for(User.objects.get())).path, Client()
    assert "Welcome" in text_of(browser.get(link))
    assert browser.get("/").status_code == 302
    password = dict.fromkeys(("new_password1", "new_password2"), "green room 77")
    assert "Studies" in text_of(browser.post(link, password, follow=True))
    assert Client().post(link).status_code == 410
    assert User.objects.get().check_password("green room 77")


def test_a_colleague_is_invited_by_a_link_and_sets_a_password(me):
    assert "New account" in me.see("admin:auth_user_changelist")
    link = re.search(r"/welcome/\S+/", me.do("admin:auth_user_add", username="sam"))[0]
    sam = Client()
    sam.post(link)
    sam.post("/password/", dict.fromkeys(("new_password1", "new_password2"), "green room 77"))
    assert User.objects.get(username="sam", is_superuser=False).check_password("green room 77")
    assert "Old password" in text_of(sam.get("/password/"))


def test_sign_in_attempts_are_limited(transactional_db):
    User.objects.create_user("ann", password="right")

    def attempt(password):
        return Client().post("/admin/login/", {"username": "ann", "password": password}).status_code

    assert attempt("right") == 302
    assert [attempt("wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert attempt("right") == 429


def test_the_deployment_checks_are_clean_behind_https(tmp_path):
    env = {name: value for name, value in os.environ.items() if "SECRET" not in name}
    env |= {"GREENROOM_URL": "https://greenroom.example", "GREENROOM_HOME": str(tmp_path)}
    env |= {"DJANGO_SETTINGS_MODULE": "greenroom.settings"}
    check = [sys.executable, Path(__file__).parents[2] / "manage.py", "check", "--deploy"]
    result = subprocess.run(check, env=env, cwd=tmp_path, capture_output=True, text=True)
    assert "no issues (0 silenced)" in result.stdout, result.stderr


def test_an_administrator_gets_a_link_to_a_used_account_only_by_voiding_it(me, colleague):
    issue((sam := colleague()).user, "A script")
    assert "/welcome/" not in me.see("admin:auth_user_change", sam.user)
    fields = {"username": "sam", "is_active": "on", "reset": "on"}
    assert "/welcome/" in me.do("admin:auth_user_change", sam.user, **fields)
    assert (sam.get("/").status_code, sam.user.tokens.exists()) == (302, False)


def test_only_an_owner_raises_a_budget(study, me, colleague):
    editor = colleague(study, Member.Role.EDITOR)
    assert "Only an owner" in editor.do("run", study, budget="11")
    me.do("run", study, budget="12")
    study.account.refresh_from_db()
    assert study.account.budget == 12
