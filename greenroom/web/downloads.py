import mimetypes

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from interviews.models import Study


def attachment(study: Study, suffix: str, content: bytes) -> HttpResponse:
    name = f"{slugify(study.title, allow_unicode=True)[:60] or 'study'}.{suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return HttpResponse(content, kind, headers=headers)
