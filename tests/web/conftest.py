import html
import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from greenroom.accounts import owner


class Member(Client):
    """A signed-in user, who names pages instead of spelling out their addresses."""

    def __init__(self, user):
        super().__init__()
        self.user = user
        self.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def see(self, page, *rows, **query):
        return text_of(self.get(_address(page, rows), query, follow=True))

    def do(self, page, *rows, **data):
        return text_of(self.post(_address(page, rows), data, follow=True))


def _address(page, rows):
    return reverse(page, args=[getattr(row, "pk", row) for row in rows])


def text_of(response):
    """What a reader sees, and what is in the fields."""
    assert response.status_code == 200
    page = re.sub(r'<input [^>]*value="([^"]*)"[^>]*>', r"\1", response.content.decode())
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


@pytest.fixture
def me(model, queue, transactional_db):
    return Member(owner())


@pytest.fixture
def colleague(transactional_db):
    def colleague(study=None, role=None, **fields):
        user = User.objects.create(username=f"user{User.objects.count()}", **fields)
        if role:
            study.memberships.create(user=user, role=role)
        return Member(user)

    return colleague
