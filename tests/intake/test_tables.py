import csv
import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.errors import BadInput
from intake.tables import read_table
from tests.intake.samples import typed, workbook

CLEAN = 'Name;Âge;Income (€);Notes;Notes\nZoë;034;1200,5;"two\nlines";"a; b"\nJosé;51\n'
COLUMNS = ["Name", "Âge", "Income (€)", "Notes", "Notes (2)"]
ROWS = [["Zoë", "034", "1200,5", "two\nlines", "a; b"], ["José", "51", "", "", ""]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN,
        "Our customers, March;;;;\nExported:;2027-01-01;;;\n;;;;\n" + CLEAN + ";;;;\n\n",
        CLEAN + "Total;;1200,5\n\nMade by our CRM\n",
        CLEAN + CLEAN.partition("\n")[0],
        "Who;;Money;Other;\n" + CLEAN,
        CLEAN.replace("\n", "\n;years;€;;\n", 1),
    ],
    ids=["clean", "windows", "sep", "titles", "footers", "header again", "groups", "units"],
)
def test_a_list_reads_the_same_however_it_was_saved(text, encoding):
    assert read_table(typed("a.csv", text, encoding))[:2] == (COLUMNS, ROWS)


def test_what_is_not_a_row_is_shown():
    left_out = read_table(typed("a.csv", "Customers\n\n" + CLEAN + "Total;;5\n")).left_out
    assert left_out == [("A title", "Customers"), ("A footer", "Total, 5")]


def test_a_first_row_with_gaps_is_a_person_and_no_second_header():
    assert read_table(typed("a.csv", "name,age,town\n,34,Leeds\nBo,5,York")).rows[0][1] == "34"


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("# of seats,Plan\nten,Gold\n", ["# of seats", "Plan"]),
        (",Plan\n0,Gold\n1,Free\n", ["Column 1", "Plan"]),
        (
            "Person,,Account,\nTown,Job,Plan,Owner\nLeeds,cook,Gold,us\n",
            ["Town", "Job", "Plan", "Owner"],
        ),
        ("name,note\n" + "Bo,fine\n" * 200 + "Cy,it’s fine\n", ["name", "note"]),
    ],
    ids=range(4),
)
def test_the_header_is_found_and_the_last_cell_is_right(text, columns):
    table = read_table(typed("a.csv", text, "cp1252"))
    assert (table.columns, table.rows[-1][-1]) == (columns, text.strip().rsplit(",")[-1])


def test_surveymonkeys_two_header_rows_become_one():
    text = "RespondentID,Seen?,Which?,,,Why?\n,Response,One,Two,Three,Open-Ended Response\n7,No\n"
    columns, rows, _ = read_table(typed("a.csv", text))
    assert columns[1:] == ["Seen?", "Which? (One)", "Which? (Two)", "Which? (Three)", "Why?"]
    assert rows == [["7", "No", "", "", "", ""]]


def test_qualtrics_columns_take_their_questions():
    head = [["StartDate", "Q1"], ["Start Date", "How old?"]]
    ids, row = ['{"ImportId":"startDate"}', '{"ImportId":"QID1"}'], ["2027-01-01", "34"]
    csv.writer(text := io.StringIO()).writerows([*head, ids, row])
    for file in (typed("a.csv", text.getvalue()), workbook(Sheet=[*head, row])):
        assert read_table(file)[:2] == (["Start Date", "How old?"], [row])


def test_excel_cells_read_as_excel_shows_them():
    born = (datetime.date(1990, 3, 4), "dd/mm/yyyy")
    cells = [(2134, "00000"), "007", 34, 0.1 + 0.2, (0.25, "0%"), True, born, 4111111111111111]
    rows = [["Customers"], [], ["", *"abcdefgh"], ["", *cells]]
    assert read_table(workbook(Notes=[["Read me"]], List=rows)).rows == [
        ["02134", "007", "34", "0.3", "25%", "TRUE", "1990-03-04", "4111111111111111"]
    ]


def test_of_two_tables_in_a_workbook_one_must_be_chosen():
    book = workbook(Old=[["a", "b"], [1, 2]], New=[["a", "b"], [3, 4]])
    with pytest.raises(BadInput, match=r"“Old”, “New”\. Say which `sheet`"):
        read_table(book)
    assert read_table(book, "New").rows == [["3", "4"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Feedback\nGood, but slow\nFine\nDear\n", "a title, or the header of one column"),
        ("name,age\n", "no row under it"),
        (",,\n,,\n", "the file is empty"),
        ("Ann,34\nBo,51\n", "line 1: “34” is no name for a column"),
        (
            "name,age\nAnn,34\nLee, Bo,51\nCy,2\n",
            "line 3: this row has 3 cells, and the header has 2",
        ),
        ('name,age\nAnn,34\n"Bo,51\nCy,2\n', "line 3: a cell opens with a quote mark"),
        (f"name,age\nAnn,{'x' * 20_001}", "line 2: a cell is over the limit of 20,000"),
    ],
    ids=range(7),
)
def test_an_unclear_list_is_refused_with_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read_table(typed("a.csv", text))


CELLS = st.text('ab é€,;"\n0', max_size=8).map(str.strip)


@given(
    st.lists(st.tuples(st.sampled_from(["Ann", "Bo Li"]), st.just("07"), CELLS), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_written_table_comes_back_whole(rows, delimiter, quoting, encoding):
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerows([["name", "code", "note"], *rows])
    assert read_table(typed("a.csv", text.getvalue(), encoding)).rows == list(map(list, rows))
