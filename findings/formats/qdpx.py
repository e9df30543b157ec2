"""A REFI-QDA project, for NVivo, MAXQDA and ATLAS.ti: a source a person, coded by finding."""

from io import BytesIO
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from findings.document import Document
from findings.entries import PersonEntry, TurnEntry


def write(doc: Document) -> bytes:
    project, turns = Project(doc), doc.turns_by_person()
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for person in doc.people:
            archive.writestr(*project.add(person, turns[person.id]))
        archive.writestr("project.qde", project.xml())
    return content.getvalue()


class Project:
    def __init__(self, doc: Document) -> None:
        self.doc = doc
        self.codes, self.variables, self.cases, self.sources = map(
            Element, ("Codes", "Variables", "Cases", "Sources")
        )
        self.named: set[str] = set()
        for finding in doc.findings:
            code = self._code(self.codes, f"{finding.id}/True", finding.claim)
            self._code(code, f"{finding.id}/False", "Disagrees")
        for kind in sorted({kind for turn in doc.turns for kind in _doubts(turn)}):
            self._code(self.codes, kind, kind)

    def add(self, person: PersonEntry, turns: list[TurnEntry]) -> tuple[str, str]:
        """Gives the path and the text of their transcript."""
        guid = self._guid(f"source/{person.id}")
        source = SubElement(self.sources, "TextSource", guid=guid, name=person.name)
        source.set("plainTextPath", f"internal://{guid}.txt")
        text = f"{person.name}\n{self.doc.notice}\n"
        for turn in turns:
            asked = [self.doc.concept if turn.shows_concept else "", turn.lead_in, turn.question]
            text += f"\nInterviewer (wave {turn.wave}): {' '.join(filter(None, asked))}\n"
            text += f"{person.name}: "
            spans = [(f"{c.finding}/{c.supports}", c.start, c.end) for c in turn.themes]
            spans += [(kind, 0, len(turn.answer)) for kind in _doubts(turn)]
            for code, start, end in spans:  # The standard counts code points, as Python does.
                self._select(source, code, len(text) + start, len(text) + end)
            text += f"{turn.answer}\n"
        self._case(person, guid)
        return f"sources/{guid}.txt", text

    def xml(self) -> bytes:
        root = Element("Project", xmlns="urn:QDA-XML:project:1.0", origin="Greenroom")
        root.set("name", self.doc.title)
        if len(self.codes):  # The schema allows no empty list.
            SubElement(root, "CodeBook").append(self.codes)
        root.extend(filter(len, [self.variables, self.cases, self.sources]))
        SubElement(root, "Description").text = f"{self.doc.notice}\n\n{self.doc.goal}"
        return bytes(tostring(root, "utf-8", xml_declaration=True))

    def _code(self, parent: Element, key: str, name: str) -> Element:
        return SubElement(parent, "Code", guid=self._guid(key), name=name, isCodable="true")

    def _select(self, source: Element, code: str, start: int, end: int) -> None:
        key = f"{source.get('guid')}/{start}/{code}"
        span = {"startPosition": str(start), "endPosition": str(end)}
        selection = SubElement(source, "PlainTextSelection", span, guid=self._guid(key))
        coding = SubElement(selection, "Coding", guid=self._guid(f"coding/{key}"))
        SubElement(coding, "CodeRef", targetGUID=self._guid(code))

    def _case(self, person: PersonEntry, source: str) -> None:
        case = SubElement(self.cases, "Case", guid=self._guid(f"case/{source}"), name=person.name)
        SubElement(case, "Description").text = person.story
        for name, text in ({"stance": person.stance} | person.attributes).items():
            guid = self._guid(f"variable/{name}")
            if name not in self.named:
                self.named.add(name)
                SubElement(self.variables, "Variable", guid=guid, name=name, typeOfVariable="Text")
            value = SubElement(case, "VariableValue")
            SubElement(value, "VariableRef", targetGUID=guid)
            SubElement(value, "TextValue").text = text
        SubElement(case, "SourceRef", targetGUID=source)

    def _guid(self, key: str) -> str:
        return str(uuid5(NAMESPACE_URL, f"greenroom:{self.doc.study}/{self.doc.title}/{key}"))


def _doubts(turn: TurnEntry) -> list[str]:
    kinds = sorted({f"Flagged: {flag.kind.replace('_', ' ')}" for flag in turn.flags})
    return kinds if turn.checked else [*kinds, "Unchecked"]
