"""OpenAI's Responses API."""

from typing import Any, cast

import openai
from openai.types.responses import (
    EasyInputMessageParam,
    ResponseInputImageParam,
    ResponseInputTextParam,
)
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from openai.types.shared_params import Reasoning

from inference.adapters.openai_sdk import data_urls, post, strict_schema
from inference.adapters.wire import Completion, Ending, Request, translated_errors
from inference.catalog import EXPLICIT_CACHE_MARKS
from inference.prices import Usage
from inference.prompts import Message, digest


def send(request: Request) -> Completion:
    model, messages = request.model, request.messages
    # A mark can only sit on input text, so it goes on the question before the new one.
    marked = {0, len(messages) - 3} if model.name.startswith(EXPLICIT_CACHE_MARKS) else set()
    schema, name = strict_schema(request.reply), request.reply.__name__
    body: ResponseCreateParamsNonStreaming = {
        "model": model.name,
        "input": [_item(message, index in marked) for index, message in enumerate(messages)],
        "max_output_tokens": request.max_tokens,
        "text": {"format": {"type": "json_schema", "name": name, "schema": schema, "strict": True}},
        "prompt_cache_key": digest(messages[:1]),
        "store": False,
    }
    if model.reasoning_off:
        body["reasoning"] = cast(Reasoning, {"effort": model.reasoning_off})
    with translated_errors(openai, model):
        response = post(model, "/responses", body)
        said = (item["content"] for item in response["output"] if item["type"] == "message")
        parts = [part for content in said for part in content]
        return Completion(
            "".join(part["text"] for part in parts if part["type"] == "output_text"),
            _ending(response, refused=any(part["type"] == "refusal" for part in parts)),
            _usage(response.get("usage") or {}),
        )


def _item(message: Message, marked: bool) -> EasyInputMessageParam:
    if not marked and not message.pictures:
        return {"role": message.role, "content": message.content}
    text: ResponseInputTextParam = {"type": "input_text", "text": message.content}
    if marked:
        text["prompt_cache_breakpoint"] = {"mode": "explicit"}
    shown: list[ResponseInputImageParam] = [
        {"type": "input_image", "image_url": url, "detail": "high"} for url in data_urls(message)
    ]
    return {"role": message.role, "content": [*shown, text]}


def _ending(response: dict[str, Any], refused: bool) -> Ending:
    if details := response.get("incomplete_details"):
        return "cut off" if details.get("reason") == "max_output_tokens" else "refused"
    if refused:
        return "refused"
    return "complete" if response["status"] == "completed" else "abandoned"


def _usage(used: dict[str, Any]) -> Usage:
    cache = used.get("input_tokens_details") or {}
    return Usage.reported(
        used.get("input_tokens"),
        used.get("output_tokens"),
        cache.get("cached_tokens") or 0,
        cache.get("cache_write_tokens") or 0,
    )
