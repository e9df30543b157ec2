import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.transcripts import read_transcript
from interviews.loading import TranscriptEntry
from tests.intake.samples import pdf, typed, word

ANN, BO = "Ann Lee", "Bo de Wit"
TURNS = [
    (ANN, "How do you book?"),
    (BO, "I ring at 10:30 & wait. My rule: never on Mondays."),
    (ANN, "And then?"),
    (BO, "I give up."),
]
CUES = [TURNS[0], (BO, "I ring at 10:30 & wait."), (BO, "My rule: never on Mondays."), *TURNS[2:]]


def each(pattern, turns=CUES):
    return [pattern.format(n=n, who=who, text=text) for n, (who, text) in enumerate(turns, 1)]


def laid_out(name, pattern, before="", after="", turns=CUES):
    return typed(name, before + "".join(each(pattern, turns)) + after)


SRT = "{n}\n00:00:01,000 --> 00:00:02,000\n{text}\n\n"
ON_CHANGE = [(who, text if text.startswith("My") else f"{who}: {text}") for who, text in CUES]
FILES = {
    "zoom": laid_out(
        "a.vtt", "{n}\r\n00:01.0 --> 00:02.0\r\n{who}: {text}\r\n\r\n", "\ufeffWEBVTT\r\n\r\n"
    ),
    "teams": laid_out(
        "a.vtt",
        "b0/{n}-0\n0:0:-6.-820 --> 0:0:8.9\n<v {who}>{text}</v>\n\nNOTE confidence: 0.9\n\n",
        "WEBVTT\n\n",
        turns=[(who, text.replace("&", "&amp;").replace(" do ", "\ndo ")) for who, text in CUES],
    ),
    "srt": laid_out("a.srt", SRT, turns=ON_CHANGE),
    "captions named .txt": laid_out("a.txt", SRT, turns=ON_CHANGE),
    "otter": laid_out(
        "a.txt",
        "{who}  0:0{n}  \n{text}\n\n",
        "Booking\nMon, Jan 4, 2027 10:00AM • 12:01\nSUMMARY KEYWORDS\nbook, ring\n"
        "SPEAKERS\nAnn Lee, Bo de Wit\n",
        "Transcribed by https://otter.ai",
    ),
    "rev": laid_out("a.txt", "{who} (00:0{n}):\n{text}\n\n"),
    "zoom's saved captions": laid_out("a.txt", "[{who}] 10:01:0{n}\n{text}\n\n"),
    "times first": laid_out("a.txt", "[00:00:0{n}] {who}: {text}\n"),
    "details on top": laid_out(
        "a.txt",
        "{who}: {text}\n",
        "Customer Interview: Acme\nDate: 4 January\nInterviewer: Ann Lee\n"
        "Participant: Bo de Wit\n\n",
        "[Recording ends]\n© 2027 Acme. All rights reserved.",
    ),
    "markdown": laid_out(
        "a.md",
        "**{who}:** {text}\n\n",
        "# License\nCC BY: share it.\n## Summary\nBo de Wit: dislikes phones\n# Transcript\n",
        "## Action items\n- Ann Lee: send the notes\n",
    ),
    "paragraphs that go on": laid_out("a.md", "{text}\n\n", turns=ON_CHANGE),
    "word": word(("Interview 4", "Title"), *each("{who}:\t{text}")),
    "teams in word": word(
        "Booking-20270104-Meeting Recording",
        "January 4, 2027, 10:00AM",
        "Ann Lee started transcription",
        *each("\n{who}   0:0{n}\n{text}"),
        "Ann Lee stopped transcription",
    ),
    "teams on one line": word(*each("{who} 0:0{n} {text}")),
    "older teams in word": word(*each("0:0:{n}.0 --> 0:0:9.250\n{who}\n{text}")),
    "a table": word([["Time", "Speaker", "Text"], *(["0:01", who, text] for who, text in CUES)]),
    "pdf": pdf("Interview 4", *each("{who}: {text}"), "Summary", *["It is slow."] * 9),
}


@pytest.mark.parametrize("name", FILES)
def test_a_transcript_reads_the_same_in_every_form(name):
    transcript = read_transcript(FILES[name])
    assert (transcript.speakers, transcript.turns) == ([ANN, BO], TURNS)


def test_what_is_not_speech_is_shown():
    left_out = [part.text for part in read_transcript(FILES["markdown"]).left_out]
    assert {"CC BY: share it.", "Bo de Wit: dislikes phones", "Ann Lee: send the notes"} < set(
        left_out
    )


def test_a_long_answer_runs_over_a_pdfs_pages_without_their_heads_and_numbers():
    long = " ".join(f"Sentence number {n} is here." for n in range(40))
    turns = read_transcript(pdf("Ann: Why?", f"Bo: {long}", "Ann: I see.")).turns
    assert turns == [("Ann", "Why?"), ("Bo", long), ("Ann", "I see.")]


def test_a_speaker_is_one_person_however_they_are_labelled():
    text = (
        "MEL: Hi.\nJO: Yes.\nMEL, TYPING: Sound?\nJo (laughs): No.\n"
        "Remember: it is late.\nKIM: Bye."
    )
    assert read_transcript(typed("a.txt", text)).turns == [
        *(("MEL", "Hi."), ("JO", "Yes."), ("MEL", "Sound?")),
        *(("JO", "No. Remember: it is late."), ("KIM", "Bye.")),
    ]


def test_a_name_is_the_same_however_its_accent_was_typed():
    assert read_transcript(typed("a.txt", "Zoë: Hi.\nBo: Yes.\nZoe\u0308: No.")).speakers == [
        "Zoë",
        "Bo",
    ]


@pytest.mark.parametrize(
    "label", ["Bo Yu (she/her) | Acme Health", "Prof. Kwame Mensah", "Jiwon So"]
)
def test_a_long_label_is_a_speaker_too(label):
    turns = [(ANN, "Why?"), (label, "Cost."), (ANN, "I see.")]
    assert read_transcript(laid_out("a.txt", "{who}: {text}\n", turns=turns)).turns == turns


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "Ann: Which?\nBo: These.\nSlack: for chat.\nAnd more.\nAnn: I see.",
            "These. Slack: for chat. And more.",
        ),
        ("Ann  0:01\nWhen?\nBo  0:02\n7:30\nAnn  0:03\nI see.", "7:30"),
        (
            "Ann (00:01):\nWhy?\nBo (00:02):\nCost.\n(00:45):\nTime.\nAnn (00:50):\nI see.",
            "Cost. Time.",
        ),
        (
            "# Overview\nAnn: Why?\nBo: My\nnotes\n# More\nAnn: So.\nBo: a\nAnn: b\nBo: c",
            "My notes",
        ),
    ],
    ids=range(4),
)
def test_speech_stays_with_its_speaker(text, answer):
    assert read_transcript(typed("a.txt", text)).turns[1] == ("Bo", answer)


def test_an_answer_that_recurs_in_a_pdf_is_no_running_head():
    turns = [turn for n in range(30) for turn in [("Ann", f"Question {n}?"), ("Bo", "Yes.")]]
    assert read_transcript(pdf(*each("{who}: {text}", turns))).turns == turns


def test_with_no_names_nobody_is_made_up():
    transcript = read_transcript(laid_out("a.srt", SRT, turns=CUES[:3]))
    said = f"{TURNS[0][1]} {TURNS[1][1]}"
    assert (transcript.speakers, transcript.turns) == ([], [("", said)])


NAMES = ["Zoë O'Neil", "Hurst, Peter", "P1", "Dr. Li (she/her)", "田中", "Speaker 2"]
SPEECH = st.lists(
    st.sampled_from(["we", "pay", "£5", "at", "9:30,", "so:", "no?", "yes."]), min_size=1
).map(" ".join)
FORMS = [
    ("a.txt", "{who}: {text}\n"),
    ("a.txt", "{who}  1:0{n}\n{text}\n\n"),
    ("a.vtt", "00:01.0 --> 00:02.0\n{who}: {text}\n\n"),
    ("a.vtt", "{n}\n00:01.0 --> 00:02.0\n<v {who}>{text}</v>\n\n"),
]


@given(st.permutations(NAMES), st.lists(SPEECH, min_size=2, max_size=9), st.sampled_from(FORMS))
def test_any_conversation_comes_back_whole(names, speech, form):
    turns = [(names[n % 3], text) for n, text in enumerate(speech)]
    assert read_transcript(laid_out(*form, turns=turns)).turns == turns


@pytest.mark.parametrize("line", ["licensed under a site deal, and", "Time: it takes an hour, and"])
def test_the_middle_of_a_turn_is_speech_whatever_it_looks_like(line):
    file = typed("a.txt", f"Ann: Why?\nBob: It is\n{line}\ndear.\nAnn: And?\nBob: No more.")
    assert read_transcript(file).turns[1] == ("Bob", f"It is {line} dear.")


def test_each_answer_goes_with_what_was_last_asked():
    talk = ["Did you go? Please describe it. Sorry.", "Yes.", "I see.", "It was dear."]
    talk += ["Tell me more.", "No.", "And the price.", "Forty."]
    lines = (f"{who}: {text}" for who, text in zip(["Ann", "Bob"] * 4, talk, strict=True))
    entry = TranscriptEntry(file="a.txt", participant="Bob")
    assert entry.load(typed("a.txt", "\n".join(lines))).answers == [
        ("Did you go? Please describe it.", "Yes. It was dear."),
        ("Tell me more.", "No."),
        ("And the price.", "Forty."),
    ]


def test_a_researchers_note_after_a_turn_is_not_speech():
    file = typed("a.txt", "Ann: Why?\nBob: Queues.\nNote: he seemed annoyed\nAnn: And?\nBob: No.")
    assert read_transcript(file).turns[1] == ("Bob", "Queues.")
