from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.privacy.columns import private_columns
from intake.privacy.contacts import without_contacts
from intake.privacy.pseudonyms import Disguise
from interviews.loading.lists import ListEntry, in_groups
from tests.intake.samples import typed

CONTACTS = {
    "e-mail address": [
        "a.b+c@x.co.uk",
        "zoë@bücher.de",
        "jo dot li at example dot com",
        "jo[at]x.org",
        "jo.li @ gmail.com",
    ],
    "phone number": [
        *("(614) 555-0123", "+44 20 7946 0958", "555-0100", "6145550123", "01.23.45.67.89"),
        *(
            "+1-800-555-0199 x12",
            "020 7946 0000",
            "20123456",
            "6145551000",
            "oh seven seven double oh nine one two",
            "+49 (0)30/1234567",
        ),
    ],
    "address": ["27 Alma Terrace, YO10 4DQ", "LS6 2AB"],
    "profile": ["@willbakes95", "linkedin.com/in/xivvy"],
    "long number": ["4111 1111 1111 1111"],
    "IP address": ["192.168.1.20", "2001:db8::ff00:42:8329", "fe80::1"],
    "coordinates": [
        "40.7128, -74.0060",
        "40°42'46\"N 74°00'22\"W",
        "51.5° N, 0.12° W",
        "lat: 40.7128",
        "48,8566 2,3522",
    ],
}


@pytest.mark.parametrize(("kind", "contact"), [(k, c) for k, cs in CONTACTS.items() for c in cs])
def test_a_contact_detail_is_removed_and_counted(kind, contact):
    removed = Counter()
    assert without_contacts(f"Use {contact}.", removed) == f"Use ({kind} removed)."
    assert removed == {kind: 1}


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2019-2020",
            "1000-2000",
            "$50,000 - $99,999",
            "1 200 000",
            "1234567.89",
            "3.14159",
            "1 2 3 4 5 6 7",
            "9.30 - 10.30",
            "15001-25000",
        ),
        *("2027-01-02 10:30:11", "12/03/2024", "I shop at amazon.com", "in 2012 2013", "18-29"),
    ],
)
def test_amounts_and_dates_stay(text):
    assert without_contacts(text, Counter()) == text


@given(
    st.one_of(
        st.emails(),
        st.ip_addresses(v=4).map(str),
        st.from_regex(r"\+[1-9][0-9]{9,12}", fullmatch=True),
    )
)
def test_no_contact_survives_in_a_sentence(contact):
    assert contact not in without_contacts(f"Try {contact}, or write.", Counter())


def test_everybody_named_keeps_one_other_name_throughout():
    text = "I am JACKIE Zorbul. Zorbul's team, with Donald Quuxley. thanks jackie. My name is Xiv."
    disguise = Disguise(text, ["JACKIE", "Speaker 2"])
    given, family = disguise.name_of("JACKIE").split()
    hidden = disguise(text)
    assert hidden.startswith(f"I am {given} {family}. {family}'s team")
    assert not {"jackie", "zorbul", "donald", "quuxley", "xiv"} & set(
        hidden.lower().replace(".", " ").split()
    )
    assert Disguise(text, ["JACKIE", "Speaker 2"])(text) == hidden


@pytest.mark.parametrize(
    ("label", "text", "name"),
    [
        ("José Núñez", "Jose is fine.", "Jose"),
        ("Mark Brown", "Mark said so.", "Mark"),
        ("Bob Kim", "hi my name is bob kim", "kim"),
        ("山田", "山田さん、どうぞ", "山田"),
        ("P3 (Kwame Zorbul)", "Go on, Kwame.", "Kwame"),
        ("P1", "Everyone calls me Xiv.", "Xiv"),
        ("P1", "His wife Folake cooks.", "Folake"),
        ("P1", "Too slow. - Dougal McZorbul, Perth", "McZorbul"),
        ("Ann Zorbul", "Ask Tunde Zorbul.", "Tunde"),
        ("P1", "So Sarah, why?", "Sarah"),
        ("P1", "My boss Xivvy pays.", "Xivvy"),
        ("P1", "Too slow. - Xivvy K.", "Xivvy"),
    ],
)
def test_a_name_is_found_however_it_comes_up(label, text, name):
    assert name not in Disguise(text, [label])(text)
    assert name in Disguise(text, [label], keep=[name])(text)


def test_a_name_that_is_spelt_out_is_still_a_name():
    text = "That's X-I-V-V-Y, at A-C-M-E."
    disguise = Disguise(text, ["Xivvy"])
    assert disguise(text) == f"That's {disguise.name_of('Xivvy').split()[0]}, at A-C-M-E."


def test_a_name_that_is_also_a_word_is_changed_only_as_a_name():
    text = "Will you pay that price? Price matters. I told Will so. In May we use Python Weekly."
    disguise = Disguise(text, ["Price, Will"])
    assert disguise(text) == text.replace(
        "told Will", f"told {disguise.name_of('Price, Will').split()[0]}"
    )


@pytest.mark.parametrize(
    ("header", "cells", "why"),
    [
        ("RecipientLastName", ["Zorbul"], "Names"),
        ("Prénom", ["Xiv"], "Names"),
        ("Who", ["Maria Okafor", "Tom Reyes"], "Names"),
        ("Reach", ["a@b.co", ""], "Contact details"),
        ("street_address", ["1 Elm St"], "Contact details"),
        ("LocationLatitude", ["40.7"], "Locations"),
        ("Hours per week", ["2.333", "1.667"], ""),
        ("Store Manager Name", ["Zorbul"], "Names"),
        ("What is your date of birth?", ["1 May 1980"], "Dates of birth"),
        ("What did you do on your birthday last year?", ["Ran 5 km"], ""),
        ("What is your home address?", ["Hauptstr. 5"], "Contact details"),
        ("Address 1: Street 1", ["Hauptstr. 5"], "Contact details"),
        ("Zip/Postal Code", ["02134"], "Locations"),
        ("How often do you pay with Zip?", ["Never", "2"], ""),
        ("Postcode", ["unknown"] * 200 + ["LS6 2AB"], "Locations"),
        ("Name in local language", ["Sarah Jones"], "Names"),
        ("IPAddress", ["10.0.0.1"], "Contact details"),
        ("RespondentID", ["7"], "Identifiers"),
        ("Billing Name", ["Zorbul"], "Names"),
        ("Customer", ["WEI XIV", "Kwame Zorbul"], "Names"),
        ("Revenue", ["12345678"], ""),
        ("Score", ["3.3333"], ""),
        ("Month", ["April", "June"], ""),
        ("Plan name", ["Gold"], ""),
        ("City", ["Charlotte", "Austin"], ""),
        ("Mobile", ["Yes", "No"], ""),
        ("Zip", ["02134"], "Locations"),
    ],
)
def test_a_column_that_would_identify_somebody_is_known_by_header_or_by_content(header, cells, why):
    assert private_columns({header: cells}).get(header, "") == why


def test_ages_are_grouped_by_decade_and_free_text_not_at_all():
    assert in_groups(["", *map(str, range(28, 42))])[:4] == ["", "20-29", "20-29", "30-39"]
    assert in_groups([f"note {n}" for n in range(20)]) is None


@pytest.mark.parametrize(
    "header",
    ["Patient DOB", "Date of Birth (DD/MM/YYYY)", "Customer No.", "Member ID #", "MRN", "ZIP"],
)
def test_birth_dates_and_numbers_are_private_however_they_are_headed(header):
    assert private_columns({header: ["123", "456"]})
    assert not private_columns({"Number of customers": ["123", "456"]})


def test_two_columns_of_degrees_are_a_place_whatever_they_are_called():
    assert private_columns({"x": ["40.71280"], "y": ["-74.00601"]}).keys() == {"x", "y"}


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Outcome", "Sarah wants a refund"),
        ("Outcome", "Sarah Jones left"),
        ("Notes", "Sarah called"),
    ],
)
def test_one_remark_in_a_column_of_labels_names_nobody(header, cell):
    rows = [f"Name,{header}", *["Ann Lee,Renewed", "Bo Li,No answer"] * 10, f"Sarah Jones,{cell}"]
    kept = ListEntry(file="a.csv").load(typed("a.csv", "\n".join(rows))).rows
    assert kept[0] == ["Renewed"]
    assert "Sarah" not in kept[-1][0]


def test_a_price_is_no_email_address():
    assert without_contacts("10 seats @ 12.50 each", Counter()) == "10 seats @ 12.50 each"


@pytest.mark.parametrize(
    "text",
    ["I spoke to Tariq about it.", "Then Siobhan said no.", "Tariq Rahman, Leeds", "By Dmitri T."],
)
def test_a_rarer_name_is_hidden_where_a_person_would_stand(text):
    assert not {"Tariq", "Rahman", "Siobhan", "Dmitri"} & set(Disguise(text)(text).split())


def test_a_rarer_name_elsewhere_is_a_brand_or_a_place():
    text = "I pay with Visa, and I called Berlin. Then I asked Siri."
    assert Disguise(text)(text) == text


def test_a_label_stays_though_it_is_somebodys_name_too():
    rows = ["Name,Group,Nationality", "Ann White,Native Hawaiian or Pacific Islander,Puerto Rico"]
    rows += [f"Bo Li,White,{land}" for land in ("Kenya", "Chad", "Jordan", "El Salvador")]
    kept = ListEntry(file="a.csv").load(typed("a.csv", "\n".join(rows))).rows
    assert kept == [row.split(",")[1:] for row in rows[1:]]
