"""JSON: the document itself."""

from findings.document import Document


def write(doc: Document) -> bytes:
    return doc.model_dump_json(indent=2).encode()
