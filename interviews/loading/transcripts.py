"""One participant's answers in a real interview, each after its question, under a pseudonym."""

from collections.abc import Iterator
from typing import Self

from pydantic import model_validator

from inference.text import sentences
from intake.files import File
from intake.guide_signs import is_a_question
from intake.privacy.pseudonyms import Disguise
from intake.transcripts import Transcript, read_transcript
from interviews.fields import Typed, problem
from interviews.loading.entry import PrivateEntry, in_parts
from interviews.materials import RealAnswer, RealInterview

ALL = "all"
QUESTION_WORDS, A_MURMUR = 50, 3  # Words.


class TranscriptEntry(PrivateEntry):
    participant: Typed = ""
    twin: bool = True
    findings: bool = True

    @model_validator(mode="after")
    def _has_a_use(self) -> Self:
        if not self.twin and not self.findings:
            raise problem("is for neither a `twin` nor the `findings`")
        return self

    def load(self, file: File) -> RealInterview:
        return self.of(file, read_transcript(file))

    def of(self, file: File, transcript: Transcript) -> RealInterview:
        speakers, who = transcript.speakers, self._speaker(file, transcript)
        behind = {label: transcript.introduced.get(label, label) for label in speakers or [who]}
        people = [*behind.values(), *transcript.introduced.values()]
        text = "\n".join(turn.text for turn in transcript.turns)
        disguise = Disguise(text, list(dict.fromkeys(people)), self.keep)
        answers = [
            RealAnswer(disguise(_the_question_in(asked)), "\n".join(in_parts(disguise(said))))
            for asked, said in _exchanges(transcript, who)
        ]
        return RealInterview(
            **self.model_dump(include={"twin", "findings"}),
            file=self.name,
            participant=str(speakers.index(who) + 1) if who else ALL,
            pseudonym=disguise.name_of(behind[who]),
            answers=answers,
            **self.traces(disguise),
        )

    def _speaker(self, file: File, transcript: Transcript) -> str:
        speakers, given = transcript.speakers, self.participant.casefold()
        if not speakers:
            if given != ALL:
                file.refuse(
                    "it names no speakers, so whose words are these? If they are all the "
                    f"participant's, add `participant: {ALL}`. If not, put a name before each turn"
                )
            return ""
        found = [s for n, s in enumerate(speakers, 1) if given in (s.casefold(), str(n))]
        found = found or [s for s in speakers if given and _words(given) <= _words(s)]
        if len(found) != 1:
            counts = transcript.word_counts()
            choices = "; ".join(
                f"{n}. {s} ({counts[s]:,} words)" for n, s in enumerate(speakers, 1)
            )
            file.refuse(f"say who the `participant` is, by name or number: {choices}")
        return found[0]


def _words(name: str) -> set[str]:
    return set(name.casefold().replace(",", " ").split())


def _exchanges(transcript: Transcript, who: str) -> Iterator[tuple[str, str]]:
    """An “Mm-hmm” does not end an answer."""
    asked, said = list[str](), list[str]()
    for speaker, text in transcript.turns:
        if speaker == who:
            said.append(text)
        elif not (said and _is_a_murmur(text)):
            if said:
                yield " ".join(asked), " ".join(said)
                asked, said = [], []
            asked.append(text)
    if said:
        yield " ".join(asked), " ".join(said)


def _is_a_murmur(text: str) -> bool:
    asks = is_a_question(text) or text.casefold().startswith("and ")  # “And the price.”
    return len(text.split()) <= A_MURMUR and not asks


def _the_question_in(talk: str) -> str:
    """Interviewers ramble. What is kept leads up to the last thing that they ask."""
    ends = [span.end for span in sentences(talk) if is_a_question(span.text)]
    words = talk[: max(ends, default=None)].split()
    if len(words) > QUESTION_WORDS:
        words = ["…", *words[-QUESTION_WORDS:]]
    return " ".join(words)
