import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.text import batches, clean, count_tokens, numbered, sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["I saw Dr. Patel at 9 a.m. on St. Clair.", "It cost $4.50!", "Why?"],
        ['She said "no."', "So I left."],
        ["Well... maybe not.", "Élise went."],
        ["太贵了。", "我不买。"],
    ],
)
def test_it_splits_sentences(parts):
    assert [span.text for span in sentences(" ".join(parts))] == parts


@given(st.text('aA .!?\n"。😀'))
def test_sentences_are_exact_spans_that_lose_nothing(text):
    spans = sentences(text)
    assert all(text[start:end] == sentence for start, end, sentence in spans)
    assert "".join("".join(span.text for span in spans).split()) == "".join(text.split())


@given(st.lists(st.text(max_size=90)), st.integers(5, 60))
def test_batches_keep_everything_and_fit(items, budget):
    made = list(batches(items, budget))
    assert [item for batch in made for item in batch] == items
    assert all(len(batch) == 1 or sum(map(count_tokens, batch)) <= budget for batch in made)


def test_clean_drops_only_what_cannot_be_stored():
    assert clean(" a\x00\x1b[2J\r\nb\t😀\ud800 ") == "a[2J\nb\t😀"


def test_made_up_numbers_point_at_nothing():
    assert numbered(["a", "b"], [2, 0, -1, 3, 2]) == ["b"]
