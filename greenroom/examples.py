"""The example studies, which are also the templates for a new one."""

from functools import cache

from greenroom.environment import EXAMPLES
from interviews.reading import read_study
from interviews.study_spec import StudySpec

TEMPLATES = {
    "discovery": "Problem discovery",
    "concept": "Concept test",
    "churn": "Churn",
    "messaging": "Messaging",
    "pricing": "Prices",
    "focus": "Focus group",
    "weeks": "Weeks later",
    "party": "Word of mouth",
    "subscribers": "Scenario",
    "dental": "Small demo",
}


@cache
def example(name: str) -> StudySpec:
    return read_study((EXAMPLES / f"{name}.yaml").read_bytes(), name)
