import zipfile
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfWriter

from intake.documents import read_document
from intake.errors import BadInput
from intake.files import File, read_stream
from intake.guides import read_guide
from intake.pictures import read_pictures
from intake.tables import read_table
from intake.transcripts import read_transcript
from tests.intake.samples import pdf, picture, typed, word, workbook

TALK = ("Ann: How do you book a visit to the dentist?", "Bo: I ring them.")
OFFICE = b"\xd0\xcf\x11\xe0" + bytes(60)


def locked():
    writer = PdfWriter(clone_from=BytesIO(pdf(*TALK).data))
    writer.encrypt("secret")
    writer.write(content := BytesIO())
    return File("a.pdf", content.getvalue())


def bomb():
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "x")
        archive.getinfo("word/document.xml").file_size = 251 * 2**20
    return File("a.docx", content.getvalue())


@pytest.mark.parametrize(
    ("read", "file", "message"),
    [
        (read_guide, typed("a.md", " \n"), "the file is empty"),
        (read_guide, word(), "there is no text in it"),
        (read_guide, typed("a.txt", "We sell shoes."), "no question was found"),
        (read_guide, typed("a.txt", "Why?\n" * 501), "500 questions"),
        (read_guide, typed("a.txt", "x" * 20_001), "20,000 characters"),
        (read_guide, typed("a.docx", "Why?"), "named .docx, but is not a Word file"),
        (read_guide, word("Why?", name="a.txt"), "named .txt, but is really a Word file"),
        (read_guide, typed("a.rtf", "Why?"), "must be a .docx, .md, .txt or .pdf file"),
        (read_guide, File("a.docx", word("Why?").data[:-90]), "damaged"),
        (read_guide, File("a.docx", OFFICE), "of the old kind"),
        (read_guide, bomb(), "250 MB at most when unpacked"),
        (read_guide, typed("a.txt", "\n".join(TALK * 9)), "looks like a transcript"),
        (read_table, workbook("a.csv", A=[["a"], [1]]), "really an Excel file"),
        (read_table, typed("a.csv", "<!DOCTYPE html><p>Sign in"), "really a web page"),
        (read_table, File("a.xlsx", OFFICE + "EncryptedPackage".encode("utf-16-le")), "encrypted"),
        (read_table, File("a.csv", bytes(range(256)) * 9), "not text"),
        (read_transcript, picture("a.pdf", kind="PDF"), "may be a scan"),
        (read_transcript, locked(), "encrypted"),
        (read_transcript, pdf(*TALK, name="a.docx"), "really a PDF"),
        (read_transcript, typed("a.vtt", "WEBVTT\n"), "no speech"),
        (read_transcript, typed("a.vtt", "Ann: Hi"), "no timed captions"),
        (read_document, typed("a.txt", "Hi\n\nBye"), "no paragraph"),
        (read_pictures, File("a.png", picture().data[:40]), "damaged"),
        (read_pictures, pdf(*TALK * 40), "10 pages at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(read, file, message):
    with pytest.raises(BadInput, match=f"^{file.name}.*{message}"):
        read(file)


def test_a_file_past_the_limit_is_not_read_to_its_end():
    stream = BytesIO(bytes(26 * 2**20))
    with pytest.raises(BadInput, match="25 MB at most"):
        read_stream(stream, "a.csv")
    assert stream.read(1)


SOUND = [
    (read_transcript, word(*TALK)),
    (read_transcript, pdf(*TALK)),
    (read_transcript, typed("a.vtt", f"WEBVTT\n\n0:01.0 --> 0:02.0\n<v Ann>{TALK[0]}")),
    (
        read_guide,
        typed("a.md", "# A\n1. Why [x]?\n   - Who?\n\n|Question|Probes|\n|-|-|\n|How?|a|"),
    ),
    (read_table, typed("a.csv", 'a,b\n"x",2\ny,3\n')),
    (read_table, workbook(A=[["a", "b"], [(1, "000"), "x"]])),
    (read_pictures, picture()),
]


@pytest.mark.parametrize(("read", "file"), SOUND, ids=[file.name for _, file in SOUND])
@given(st.floats(0, 1), st.binary(max_size=8), st.integers(0, 8))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read, file, where, put, lost):
    at = int(where * len(file.data))
    with suppress(BadInput):
        assert read(file._replace(data=file.data[:at] + put + file.data[at + lost :]))


def test_a_picture_is_shrunk_and_set_upright_and_loses_its_location():
    notes = Image.Exif()
    notes[0x0112], notes[0x8825] = 6, {1: "N", 2: (40.0, 42.0, 46.0)}
    (jpeg,) = read_pictures(picture("a.jpg", (3_136, 1_000), "JPEG", exif=notes))
    sent = Image.open(BytesIO(jpeg))
    assert (sent.size, dict(sent.getexif())) == ((500, 1_568), {})
