"""What the provider was sent. Tokens are characters divided by four."""

import os
from collections import defaultdict

from tests.standin import Request


def prompt_figures(requests: list[Request]) -> dict[str, float]:
    answers = [request for request in requests if request.kind == "Answer"]
    return {
        "calls_per_answer": round(len(requests) / len(answers), 2),
        "prompt_tokens_per_answer": round(tokens(requests) / len(answers)),
        "longest_prompt": max(tokens([request]) for request in requests),
        "longest_persona_prompt": max(tokens([request]) for request in answers),
        "repeated_prefix": round(_repeated(answers) / sum(len(a.text) for a in answers), 3),
    }


def tokens(requests: list[Request]) -> int:
    return sum(len(request.text) for request in requests) // 4


def _repeated(answers: list[Request]) -> int:
    """Characters that open a person's prompt just as they opened their last."""
    last: dict[str, str] = defaultdict(str)
    repeated = 0
    for request in answers:
        person = request.messages[0]
        repeated += len(os.path.commonprefix([last[person], request.text]))  # noqa: RUF071
        last[person] = request.text
    return repeated
