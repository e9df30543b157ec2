"""Read-only pages over the records, each limited to the studies that the user belongs to."""

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from findings.models import Finding
from interviews.models import Study, Turn
from personas.models import Persona


class MembersOnly(ModelAdmin):  # type: ignore[misc]
    members = "members"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Model]:
        rows: QuerySet[Model] = super().get_queryset(request)
        return rows.filter(**{self.members: request.user})

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


admin.site.register(Study, MembersOnly, list_display=["title", "status", "created_at"])
admin.site.register(
    Persona, MembersOnly, members="panel__study__members", list_display=["name", "stance", "story"]
)
admin.site.register(
    Turn,
    MembersOnly,
    members="interview__wave__study__members",
    list_display=["interview", "question", "answer", "review"],
)
admin.site.register(
    Finding, MembersOnly, members="report__study__members", list_display=["claim", "report"]
)
