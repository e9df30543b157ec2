"""Chat Completions, as Ollama, vLLM, llama.cpp and other compatible servers speak it."""

import math
import re
from typing import Any, cast

import openai
from openai.types.chat import ChatCompletionMessageParam
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

from inference.adapters.openai_sdk import data_urls, post, strict_schema
from inference.adapters.wire import Completion, Ending, Request, translated_errors
from inference.prices import Usage
from inference.prompts import Message

ENDINGS: dict[str, Ending] = {"stop": "complete", "length": "cut off", "content_filter": "refused"}
# What a server that ignores schemas may put around a reply. Any other text makes it unreadable.
THOUGHT = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
FENCED = re.compile(r"\s*```(?:json)?(.*)```\s*", re.DOTALL | re.IGNORECASE)


def send(request: Request) -> Completion:
    model, schema = request.model, strict_schema(request.reply)
    messages = [{"role": m.role, "content": _content(m)} for m in request.messages]
    body: CompletionCreateParamsNonStreaming = {
        "model": model.name,
        "messages": cast(list[ChatCompletionMessageParam], messages),
        "max_tokens": request.max_tokens,  # Ollama ignores `max_completion_tokens`.
        "temperature": request.temperature,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": request.reply.__name__, "schema": schema, "strict": True},
        },
    }
    if model.profile.logprobs:
        body["logprobs"] = True
    with translated_errors(openai, model):
        response = post(model, "/chat/completions", body)
        choice, used = response["choices"][0], response.get("usage") or {}
        ending = ENDINGS.get(choice.get("finish_reason"), "abandoned")
        return Completion(
            _unwrapped(choice["message"].get("content") or ""),
            "refused" if choice["message"].get("refusal") else ending,
            Usage.reported(used.get("prompt_tokens"), used.get("completion_tokens")),
            _confidence((choice.get("logprobs") or {}).get("content") or []),
        )


def _content(message: Message) -> object:
    shown = [{"type": "image_url", "image_url": {"url": url}} for url in data_urls(message)]
    return [*shown, {"type": "text", "text": message.content}] if shown else message.content


def _unwrapped(text: str) -> str:
    text = THOUGHT.sub("", text)
    return fenced[1] if (fenced := FENCED.fullmatch(text)) else text


def _confidence(tokens: list[dict[str, Any]]) -> float | None:
    words = [token["logprob"] for token in tokens if any(map(str.isalnum, token["token"]))]
    return math.exp(min(words)) if words else None
