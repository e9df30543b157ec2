"""Chat Completions, as Ollama, vLLM, llama.cpp and other compatible servers speak it."""

import math
from typing import cast

import openai
from openai.types.chat import ChatCompletionMessageParam
from openai.types.chat.chat_completion import Choice

from inference.adapters.openai_sdk import client, strict_schema
from inference.adapters.wire import Completion, Ending, Request, translated_errors
from inference.prices import Usage

ENDINGS: dict[str, Ending] = {"stop": "complete", "length": "cut off", "content_filter": "refused"}


def send(request: Request) -> Completion:
    model = request.model
    with translated_errors(openai, model):
        response = client(model.url, model.key).chat.completions.create(
            model=model.name,
            messages=[cast(ChatCompletionMessageParam, m._asdict()) for m in request.messages],
            max_tokens=request.max_tokens,  # Ollama ignores `max_completion_tokens`.
            temperature=request.temperature,
            response_format={
                "type": "json_schema",
                "json_schema": {
                    "name": request.reply.__name__,
                    "schema": strict_schema(request.reply),
                    "strict": True,
                },
            },
            logprobs=model.profile.logprobs or openai.omit,
            timeout=model.profile.timeout,
        )
        choice, used = response.choices[0], response.usage
        return Completion(
            choice.message.content or "",
            "refused" if choice.message.refusal else ENDINGS.get(choice.finish_reason, "abandoned"),
            Usage(used.prompt_tokens, used.completion_tokens) if used else Usage(),
            _confidence(choice),
        )


def _confidence(choice: Choice) -> float | None:
    tokens = (choice.logprobs and choice.logprobs.content) or []
    words = [token.logprob for token in tokens if any(map(str.isalnum, token.token))]
    return math.exp(min(words)) if words else None
