"""The people who use Greenroom."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User


def owner() -> User:
    """The first administrator, made on demand. Studies from the command line are theirs."""
    if first := User.objects.filter(is_superuser=True).order_by("pk").first():
        return first
    powers = {"is_staff": True, "is_superuser": True, "password": make_password(None)}
    return User.objects.get_or_create(username="owner", defaults=powers)[0]
