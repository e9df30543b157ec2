"""What a Critic is known to miss, in the words that a report uses. See docs/quality.md."""

from inference.catalog import LOCAL_MODEL

MEASURED = {
    f"local:{LOCAL_MODEL}": (
        "On English test cases, this Critic missed about one flattering answer in four and one "
        "contradiction in three, and flagged about one sound answer in twenty. It does not look "
        "for contradictions in other languages."
    ),
}
UNMEASURED = "How much this Critic misses has not been measured, so read some unflagged answers."


def known_misses(model: str) -> str:
    return MEASURED.get(model, UNMEASURED)
