"""Anthropic's Messages API."""

import json
from functools import cache
from typing import Any, cast

import anthropic
from anthropic.types import ImageBlockParam, TextBlockParam, ThinkingConfigParam
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from pydantic import BaseModel

from inference.adapters.clients import borrowed
from inference.adapters.wire import Completion, Ending, Request, translated_errors
from inference.prices import Usage

ENDINGS: dict[str | None, Ending] = {
    "end_turn": "complete",
    "max_tokens": "cut off",
    "model_context_window_exceeded": "cut off",
    "refusal": "refused",
}


def send(request: Request) -> Completion:
    model = request.model
    system, *conversation = request.messages
    last_stable = len(conversation) - 2
    body: MessageCreateParamsNonStreaming = {
        "model": model.name,
        "system": [_block(system.content, cached=True)],
        "messages": [
            {
                "role": cast(Any, role),
                "content": [*map(_picture, pictures), _block(text, cached=index == last_stable)],
            }
            for index, (role, text, pictures) in enumerate(conversation)
        ],
        "max_tokens": request.max_tokens,
        "output_config": {"format": {"type": "json_schema", "schema": _schema(request.reply)}},
    }
    if model.reasoning_off:
        body["thinking"] = cast(ThinkingConfigParam, {"type": model.reasoning_off})
    with (
        translated_errors(anthropic, model),
        borrowed(anthropic.Anthropic, anthropic.DefaultHttpxClient, model) as client,
    ):
        response: Any = client.post(
            "/v1/messages", content=json.dumps(body).encode(), cast_to=object
        )
        used = response["usage"]
        read = used.get("cache_read_input_tokens") or 0
        written = used.get("cache_creation_input_tokens") or 0
        return Completion(
            "".join(block["text"] for block in response["content"] if block["type"] == "text"),
            ENDINGS.get(response["stop_reason"], "abandoned"),
            Usage.reported(
                used["input_tokens"] + read + written, used["output_tokens"], read, written
            ),
        )


def _block(text: str, cached: bool) -> TextBlockParam:
    block: TextBlockParam = {"type": "text", "text": text}
    if cached:
        block["cache_control"] = {"type": "ephemeral"}
    return block


def _picture(jpeg: str) -> ImageBlockParam:
    return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": jpeg}}


@cache
def _schema(reply: type[BaseModel]) -> dict[str, Any]:
    return anthropic.transform_schema(reply)
