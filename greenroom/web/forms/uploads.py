"""A file on its way in. It is sent again with each choice, so nothing is stored until confirmed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from intake.files import File, LeftOut
from intake.guides import read_guide
from intake.tables import read_table
from intake.transcripts import read_transcript
from intake.typed import lines
from interviews.loading import ENTRIES, GuideEntry, ListEntry, RealSurveyEntry, TranscriptEntry
from interviews.materials import Material
from interviews.reading import read


@dataclass
class Preview:
    """Filled in step by step, so that a refusal still shows the choices that would mend it."""

    kind: str
    file: File
    chosen: QueryDict
    material: Material | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    shown: dict[str, Any] = field(default_factory=dict)

    def read(self) -> None:
        reader = {
            "guide": self._guide,
            "people": self._people,
            "transcript": self._transcript,
            "survey": self._survey,
        }
        reader.get(self.kind, self._other)()

    def _guide(self) -> None:
        guide = read_guide(self.file)
        slots = {slot: self.chosen.get(f"slot {slot}", "").strip() for slot in guide.slots}
        entry = read(GuideEntry, self._entry({"slots": {k: v for k, v in slots.items() if v}}))
        questions, self.left_out = entry.questions(guide), guide.left_out
        self.shown = {
            "slots": slots,
            "questions": list(zip(guide.questions, questions, strict=True)),
            "text": lines.write_questions(questions),
        }

    def _people(self) -> None:
        use = self.chosen.get("use", "people")
        # The columns that suit one use do not suit the other.
        columns = self.chosen.getlist("columns") if self.chosen.get("columns_for") == use else []
        sheet = self.chosen.get("sheet", "")
        entry = read(ListEntry, self._entry({"use": use, "columns": columns, "sheet": sheet}))
        table = read_table(self.file, entry.sheet)
        self.left_out, self.shown = table.left_out, {"columns": table.columns, "use": entry.use}
        self.material = entry.of(self.file, table)

    def _survey(self) -> None:
        sheet = self.chosen.get("sheet", "")
        table = read_table(self.file, sheet)
        roles = {name: self.chosen.get(f"role {name}", "") for name in table.columns}
        self.left_out, self.shown = table.left_out, {"roles": roles}
        chosen = {role: [n for n in roles if roles[n] == role] for role in ("known", "hidden")}
        self.material = survey = read(RealSurveyEntry, self._entry(chosen)).of(self.file, table)
        roles |= dict.fromkeys(survey.known, "known") | dict.fromkeys(survey.hidden, "hidden")

    def _transcript(self) -> None:
        transcript = read_transcript(self.file)
        counts, self.left_out = transcript.word_counts(), transcript.left_out
        first = dict(reversed(transcript.turns))
        self.shown = {
            "speakers": [(s, counts[s], first[s]) for s in transcript.speakers],
            "asks": True,
            "interviewer": transcript.interviewer,
        }
        if participant := self.chosen.get("participant"):
            uses = {use: use in self.chosen.getlist("uses") for use in ("twin", "findings")}
            entry = read(TranscriptEntry, self._entry({"participant": participant, **uses}))
            self.material = entry.of(self.file, transcript)

    def _other(self) -> None:
        loaded = read(ENTRIES[self.kind], self._entry({})).load(self.file)
        self.material = loaded if isinstance(loaded, Material) else None

    def _entry(self, choices: Mapping[str, object]) -> dict[str, object]:
        keep = self.chosen.get("keep", "").replace(",", " ").split()
        return {"file": self.file.name, **choices} | ({"keep": keep} if keep else {})
