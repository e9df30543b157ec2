"""Personal tokens for the API. They are random and long, so a fast hash is enough."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db.models.functions import Now

from greenroom.models import Token


def issue(user: User, name: str) -> str:
    user.tokens.create(name=name, digest=_digest(token := f"gr_{secrets.token_urlsafe(32)}"))
    return token


def holder(token: str) -> User | None:
    valid = Token.objects.filter(digest=_digest(token), user__is_active=True)
    return User.objects.filter(tokens__in=valid).first() if valid.update(used_at=Now()) else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
