import json
from datetime import timedelta

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from greenroom.environment import EXAMPLES
from intake.errors import BadInput
from intake.files import read_file
from interviews.reading import read, read_study
from interviews.spec import FollowUpSpec

HEAD = "title: Café\ngoal: Learn.\naudience: Patients\n"
ASK = "questions:\n  - Why?\n"


def parse(text):
    return read_study(text.encode(), "s.yaml")


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_examples_read(path):
    spec = read_study(read_file(path).data, path.name)
    assert spec.questions or spec.scenario


@pytest.mark.parametrize(
    "typed",
    [
        "No",
        "10:30",
        "1.10",
        "null",
        "{name}",
        "{{ 7*7 }}",
        "<script>alert(1)</script>",
        "Think back 😀: what broke?",
        "Imagine: no queue at 10:30",
    ],
)
def test_a_question_stays_the_text_that_was_typed(typed):
    assert parse(f"{HEAD}questions:\n  - {typed}\n  - ask: x\n").questions[0].ask == typed


def test_quota_names_stay_text_and_defaults_apply():
    spec = parse(f"{HEAD}{ASK}panel:\n  quotas:\n    age: {{25-44: 50%, 045: 25, No: 25}}\n")
    assert spec.panel.quotas == {"age": {"25-44": 50, "045": 25, "No": 25}}
    assert (spec.size, spec.probes, spec.budget, spec.panel.skeptics) == (12, 1, 10, 33)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = f"---\n{HEAD}concept:\nbudget: $5  # dollars\n{ASK}"
    assert read_study(text.replace("\n", "\r\n").encode(encoding), "s") == parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f"{HEAD}questons:\n  - Why?\n",
            "line 4: `questons` is not a key. Did you mean `questions`?",
        ),
        (f"{HEAD}questions:\n  - aks: Why?\n", "line 5: `questions[1].aks` is not a key"),
        (HEAD, "`questions` is missing or empty"),
        (f"{HEAD}questions: []\n", "line 4: `questions` is missing or empty"),
        (f"{HEAD}{ASK}  -\n", "line 6: `questions[2].ask` is missing or empty"),
        (f'{HEAD}questions:\n  - "Why?\n', "line 5: this is not valid YAML"),
        (f"{HEAD}questions:\n\t- Why?\n", "line 5: this is not valid YAML"),
        (f"{HEAD}{ASK}  - What is your #1 gripe?\n", "line 6: `#1 gripe?` would be dropped"),
        (f"{HEAD}{ASK}  - *really\n", "line 6: a value cannot start with"),
        (f"{HEAD}{ASK}{ASK}", "line 6: `questions` appears twice"),
        (f"{HEAD}{ASK}---\n{HEAD}", "line 7: a second document"),
        (
            f"{HEAD}{ASK}  - {{ask: So, show: concept}}\n",
            "line 6: `questions[2]` shows the concept",
        ),
        (f"{HEAD}{ASK}probes: many\n", "line 6: `probes` must be a whole number"),
        (f"{HEAD}{ASK}budget: -1\n", "line 6: `budget` must be more than 0"),
        (f"{HEAD}{ASK}panel: {{size: 5001}}\n", "`panel.size` is over the limit of 5,000"),
        (f"{HEAD}questions:\n" + "  - Why?\n" * 501, "`questions` is over the limit of 500"),
        (f"{HEAD}{ASK}concept: {'x' * 20_001}\n", "over the limit of 20,000 characters"),
        (
            f"{HEAD}{ASK}panel:\n  quotas:\n    age: {{a: 50, b: 70}}\n",
            "line 8: `panel.quotas.age` adds up to 120%",
        ),
        (f"{HEAD}{ASK}panel:\n  size: 2\n  quotas:\n    age: {{a: 90, b: 10}}\n", "nobody for `b`"),
        (f"title: T\ngoal: G\n{ASK}", "needs `audience`, `people` or both"),
        (
            f"title: T\ngoal: G\n{ASK}people: [{{name: A, about: B}}]\npanel: {{size: 2}}",
            "Add an `audience`",
        ),
        (
            f"{HEAD}{ASK}people:\n  - name: A\n    about: B\n    stance: cynic\n",
            "line 9: `people[1].stance` must be",
        ),
        ("# Nothing.\n", "the file is empty"),
        ("Just some words.", "a study must be `key: value` lines"),
        ("a: " + "[" * 20 + "]" * 20, "nested too deeply"),
        ("\x00\x01\x02\x03\x04", "s.yaml"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_names_the_place_and_the_cause(text, message):
    with pytest.raises(BadInput) as error:
        parse(text)
    assert message in str(error.value)


def test_a_legacy_encoding_is_named_and_not_guessed():
    with pytest.raises(BadInput, match="line 1: this is not UTF-8"):
        read_study((HEAD + ASK).encode("cp1252"), "s.yaml")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.truncate(26 * 2**20)
    with pytest.raises(BadInput, match="25 MB"):
        read_file(tmp_path / "big.yaml")


@given(st.text(st.sampled_from("aé😀 :#{}[]'\"-|>*&!%\n"), min_size=1).filter(str.strip))
def test_any_text_that_a_yaml_writer_saves_reads_back(text):
    saved = HEAD + yaml.safe_dump({"questions": [text]}, allow_unicode=True)
    assert parse(saved).questions[0].ask == text.strip()


@given(st.text(st.sampled_from("a1 :#{}[],'\"-|>*&!?%\n\t"), max_size=30))
def test_any_typing_gives_a_study_or_a_message(typed):
    try:
        outcome = parse(f"{HEAD}questions:\n  - {typed}").title
    except BadInput as error:
        outcome = str(error)
    assert outcome.startswith(("Café", "s.yaml"))


def test_it_reads_periods():
    assert read(FollowUpSpec, {"questions": ["So?"], "after": "3 weeks"}).after == timedelta(21)
    with pytest.raises(BadInput, match="`after` must be a period"):
        read(FollowUpSpec, {"questions": ["So?"], "after": "-3w"})


def test_a_study_may_be_json_with_escaped_emoji():
    given = {"title": "Smiles 😀", "goal": "Learn.", "audience": "Patients", "questions": ["Why?"]}
    assert read_study(json.dumps(given).encode(), "a.json").title == "Smiles 😀"
