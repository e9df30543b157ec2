import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.guides import read_guide
from tests.intake.samples import pdf, typed, word

BOOK, WRONG, COST = "How do you book?", "Tell me what went wrong.", "What did it cost?"
EXPECTED = [(BOOK, ["Who with?", "Waiting time"]), (WRONG, []), (COST, [])]
CONSENT = "Thanks for coming. Is it okay if I record this?"


def asked(file):
    return [(question.ask, question.probes) for question in read_guide(file).questions]


def numbered(text, level):
    number = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="5"/></w:numPr>'
    return f"<w:p><w:pPr>{number}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


GUIDES = {
    "markdown": typed(
        "a.md",
        f"---\ntitle: Why?\n---\n# Intro\n{CONSENT}\n## Booking\n1. **{BOOK}** _[wait]_\n"
        f"   - Who with?\n   - Waiting time\n2. {WRONG}\n<!-- Too nosy? -->\n\n### {COST}\n",
    ),
    "bullets under paragraphs": typed(
        "a.md", f"{BOOK}\n- Who with?\n- Waiting time\n\n{WRONG}\n\nNote: go slowly\n\n{COST}"
    ),
    "letters": typed(
        "a.txt",
        f"WELCOME\r\n{CONSENT}\r\n\r\nBooking (10 min)\r\n1) {BOOK}\r\na. Who with?\r\n"
        f"b. Waiting time\r\n2) {WRONG}\r\n3) {COST}\r\nThank you for your time!",
        "utf-16",
    ),
    "tabs": typed("a.txt", f"{BOOK}\n\tWho with?\n\tWaiting time\n{WRONG}\n{COST}"),
    "outline": typed("a.txt", f"1. {BOOK}\n1.1 Who with?\n1.2 Waiting time\n2. {WRONG}\n3. {COST}"),
    "labels": typed(
        "a.txt", f"Q1: {BOOK}\nProbe: Who with?\nProbe: Waiting time\nQ2: {WRONG}\nQ3: {COST}"
    ),
    "on one line": typed(
        "a.txt", f"{BOOK}\nIf yes: who with? (Probe: Waiting time)\n{WRONG}\n{COST}"
    ),
    "a list of probes": typed(
        "a.txt", f"1. {BOOK}\nProbes:\n- Who with?\n- Waiting time\n2. {WRONG}\n3. {COST}"
    ),
    "list styles": word(
        ("Introduction", "Heading 1"),
        CONSENT,
        ("Booking", "Heading 1"),
        (BOOK, "List Number"),
        ("Who with?", "List Bullet 2"),
        ("Waiting time", "List Bullet 2"),
        (WRONG, "List Number"),
        (COST, "List Number"),
    ),
    "automatic numbers and tracked changes": word(
        numbered(BOOK, 0),
        numbered("Who with?", 1),
        numbered("Waiting time", 1),
        f'<w:p><w:ins w:id="1" w:author="a"><w:r><w:t>{WRONG}</w:t></w:r></w:ins></w:p>',
        '<w:p><w:del w:id="2" w:author="a"><w:r><w:delText>Why '
        "not?</w:delText></w:r></w:del></w:p>",
        '<w:p><w:moveFrom w:id="3" w:author="a"><w:r><w:t>Moved?</w:t></w:r></w:moveFrom></w:p>',
        f"<w:sdt><w:sdtContent>{numbered(COST, 0)}</w:sdtContent></w:sdt>",
    ),
    "a table": word(
        [
            ["#", "Question", "Probes", "Notes"],
            ["1", BOOK, "Who with?\nWaiting time", "Are they bored?"],
            ["2", WRONG, "", ""],
            ["3", COST, "", "5 min"],
        ]
    ),
    "a table in markdown": typed(
        "a.md",
        "| Topic | Questions | Prompts |\n|-|-|-|\n"
        f"| Booking | {BOOK} | Who with?<br>Waiting time |\n"
        f"| | {WRONG} | |\n| Money | {COST} | |",
    ),
    "pdf": pdf(f"1. {BOOK}", "a) Who with?", "b) Waiting time", f"2. {WRONG}", f"3. {COST}"),
}


@pytest.mark.parametrize("name", GUIDES)
def test_a_guide_reads_the_same_however_it_is_laid_out(name):
    assert asked(GUIDES[name]) == EXPECTED


def test_sections_are_named_and_all_that_is_left_out_is_shown():
    guide = read_guide(GUIDES["letters"])
    assert {question.section for question in guide.questions} == {"Booking (10 min)"}
    assert [part.text for part in guide.left_out] == [
        "WELCOME",
        CONSENT,
        "Thank you for your time!",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Do I have your consent to continue?",
        "Do you have any questions before we start?",
        "I would like to record the call. Is that okay?",
        "[Moderator: is the camera on?]",
        "Note to self: do they hesitate?",
        "Thanks. Please let me know if you need a break.",
    ],
)
def test_scripts_and_notes_are_not_questions(line):
    guide = read_guide(typed("a.txt", f"{BOOK}\n\n{line}"))
    assert (len(guide.questions), [part.text for part in guide.left_out]) == (1, [line])


@pytest.mark.parametrize(
    "line",
    [
        "How do you record your expenses?",
        "Who has to give consent before you buy?",
        "If you had a magic wand, what would you change?",
        "If you could change one thing: what would it be?",
        "What do you think of [show name]?",
        "How often do you share your screen?",
        "Tell me about the participant experience.",
        "Walk me through your morning",
        "how do you pay",
        "¿Cómo reservas una cita?",
        "予約はどうしていますか？",
        "What is {{ 7*7 }} to <b>you</b>?",
        "What do you make of this? [show concept]",
    ],
)
def test_a_question_is_kept_word_for_word(line):
    assert asked(typed("a.txt", f"{BOOK}\n\n{line}"))[1] == (line, [])


def test_the_teams_own_questions_are_not_put_to_anybody():
    text = (
        f"# Research questions\n- Why do patients leave?\n# Guide\n{BOOK}\n# Debrief\n"
        "- Did you learn?"
    )
    assert asked(typed("a.md", text)) == [(BOOK, [])]


def test_a_slot_stays_and_a_note_goes():
    guide = read_guide(typed("a.md", "Thanks. How do you use `[product]`? [If never, skip]"))
    assert (guide.questions[0].ask, guide.slots) == ("How do you use [product]?", ["[product]"])


WORDS = st.lists(
    st.sampled_from(["café", "bus", "pay", "late", "often", "clinic", "drive"]), max_size=20
)
QUESTIONS = WORDS.map(lambda words: " ".join(["Why", *words]) + "?")


@given(
    st.lists(st.tuples(QUESTIONS, st.lists(QUESTIONS, max_size=3)), min_size=1, max_size=6),
    st.sampled_from(["1. ", "- ", "Q7: ", "• ", "(3) "]),
    st.sampled_from(["    - ", "\t* ", "    a. ", "    "]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.sampled_from([40, 72, 999]),
)
def test_any_typed_guide_comes_back_whole(guide, marker, under, newline, width):
    paragraphs = [
        textwrap.fill(text, width, initial_indent=start, subsequent_indent=" " * 8)
        for ask, probes in guide
        for start, text in [(marker, ask), *((under, probe) for probe in probes)]
    ]
    assert asked(typed("a.txt", newline.join(paragraphs))) == guide


@pytest.mark.parametrize(
    "question",
    [
        "Biggest frustration with booking",
        "Would you be comfortable if we stored your medical records?",
        "Can I ask how you keep records of visits?",
        "If they doubled the price, what would you do?",
        "If time were no object, where would you go?",
    ],
)
def test_an_item_among_questions_is_asked(question):
    guide = typed("a.txt", f"1. {BOOK}\n   - Who with?\n2. {question}\n3. {COST}")
    assert asked(guide) == [(BOOK, ["Who with?"]), (question, []), (COST, [])]


@pytest.mark.parametrize(
    "probe", ["If needed, can you give an example?", "If they have not, what stops you?"]
)
def test_a_question_that_depends_on_an_answer_is_a_probe(probe):
    assert asked(typed("a.txt", f"{BOOK}\n{probe}")) == [(BOOK, [probe])]


def test_the_teams_goals_are_never_asked_wherever_they_stand():
    assert asked(typed("a.md", f"# Booking\n{BOOK}\n# Goals\n- Will they pay $20?")) == [(BOOK, [])]


def test_a_mark_on_its_own_line_goes_with_the_next_question_that_is_asked():
    between = "[show concept]\nAny questions?\nIs it OK if we keep the recordings?\n# Price"
    guide = typed("a.txt", f"{BOOK}\n{between}\n{COST} Probe: Who paid?")
    assert asked(guide) == [(BOOK, []), (f"{COST} [show concept]", ["Who paid?"])]
