"""Who may see and change a study."""

from django.contrib.auth.models import User
from django.db import transaction

from intake.errors import BadInput
from interviews.changes import locked
from interviews.models import Member, Study


@transaction.atomic
def set_role(study: Study, username: str, role: int | None) -> None:
    """With no role, they are no longer a member."""
    members = locked(study).memberships
    alike = User.objects.filter(username__iexact=username)
    if not (user := alike.filter(username=username).first() or alike.first()):
        raise BadInput(f"No account is called “{username}”. An administrator can make one.")
    if role is None:
        members.filter(user=user).delete()
    else:
        members.update_or_create(user=user, defaults={"role": role})
    if not members.filter(role=Member.Role.OWNER, user__is_active=True).exists():
        raise BadInput("A study needs an owner. Make somebody else one first.")
