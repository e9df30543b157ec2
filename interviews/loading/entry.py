"""A file as a study names it, and the kinds of file that need few choices."""

import math
import textwrap
from base64 import b64encode
from collections import Counter
from pathlib import PureWindowsPath
from typing import Any

from inference.text import batches, sentences
from intake.documents import read_document
from intake.files import File
from intake.guides import Guide, read_guide
from intake.privacy.contacts import without_contacts
from intake.privacy.pseudonyms import Disguise
from intake.typed.lines import read_question
from interviews.fields import MOST_PEOPLE, Required, Section
from interviews.materials import Passages, Pictures

PART_TOKENS, LONGEST_SENTENCE = 170, 500  # The second is in characters.


class Entry(Section):
    file: Required

    def load(self, file: File) -> object:
        raise NotImplementedError

    @property
    def name(self) -> str:
        """Without the folders, which are nobody else's business."""
        return PureWindowsPath(self.file).name


class PrivateEntry(Entry):
    """A file with real people in it."""

    keep: list[Required] = []  # Words that only look like people's names.

    def traces(self, disguise: Disguise) -> dict[str, Any]:
        return {"removed": disguise.removed, "keep": self.keep, "names": list(disguise.replaced)}


class GuideEntry(Entry):
    slots: dict[Required, Required] = {}

    def load(self, file: File) -> list[dict[str, Any]]:
        guide = read_guide(file)
        if unfilled := [slot for slot, filling in self._fillings(guide).items() if filling == slot]:
            file.refuse(
                f"nothing fills {', '.join(unfilled)}. Edit the file, or write "
                f"`guide: {{file: {self.file}, slots: {{{unfilled[0].strip('[]')}: …}}}}`"
            )
        return self.questions(guide)

    def questions(self, guide: Guide) -> list[dict[str, Any]]:
        fillings = self._fillings(guide)

        def filled(text: str) -> str:
            text = without_contacts(text, Counter(), ("email", "phone"))  # The researcher's own.
            for slot, filling in fillings.items():
                text = text.replace(slot, filling)
            return text

        return [
            read_question(filled(question.ask)) | {"follow_ups": list(map(filled, question.probes))}
            for question in guide.questions
        ]

    def _fillings(self, guide: Guide) -> dict[str, str]:
        given = {name.strip("[]").casefold(): text for name, text in self.slots.items()}
        return {slot: given.get(slot.strip("[]").casefold(), slot) for slot in guide.slots}


class DocumentEntry(PrivateEntry):
    def load(self, file: File) -> Passages:
        paragraphs, left_out = read_document(file)
        paragraphs = paragraphs[:: math.ceil(len(paragraphs) / MOST_PEOPLE)]
        title = self.name.replace("_", " ")
        disguise = Disguise("\n".join([title, *paragraphs]), keep=self.keep)
        passages = [part for text in paragraphs for part in in_parts(disguise(text))]
        return Passages(
            file=self.name,
            source=disguise(self.name),
            passages=passages,
            too_short=len(left_out),
            **self.traces(disguise),
        )


class PicturesEntry(Entry):
    def load(self, file: File) -> Pictures:
        from intake.pictures import read_pictures  # Slow to import.

        return Pictures(file=self.name, jpegs=[b64encode(j).decode() for j in read_pictures(file)])


def in_parts(text: str) -> list[str]:
    """A few whole sentences each. Captions may have no full stops, so a long one is cut too."""
    spans = (span.text for span in sentences(text))
    pieces = (piece for span in spans for piece in textwrap.wrap(span, LONGEST_SENTENCE))
    return [" ".join(batch) for batch in batches(pieces, PART_TOKENS)]
