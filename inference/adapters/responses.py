"""OpenAI's Responses API."""

from typing import cast

import openai
from openai.types.responses import EasyInputMessageParam, Response, ResponseInputTextParam
from openai.types.shared_params import Reasoning

from inference.adapters.openai_sdk import client, strict_schema
from inference.adapters.wire import Completion, Ending, Request, translated_errors
from inference.catalog import EXPLICIT_CACHE_MARKS
from inference.prices import Usage
from inference.prompts import Message, digest


def send(request: Request) -> Completion:
    model, messages = request.model, request.messages
    # A mark can only sit on input text, so it goes on the question before the new one.
    marked = {0, len(messages) - 3} if model.name.startswith(EXPLICIT_CACHE_MARKS) else set()
    reasoning = cast(Reasoning, {"effort": model.reasoning_off})
    with translated_errors(openai, model):
        response = client(model.url, model.key).responses.create(
            model=model.name,
            input=[_item(message, index in marked) for index, message in enumerate(messages)],
            max_output_tokens=request.max_tokens,
            reasoning=reasoning if model.reasoning_off else openai.omit,
            text={
                "format": {
                    "type": "json_schema",
                    "name": request.reply.__name__,
                    "schema": strict_schema(request.reply),
                    "strict": True,
                }
            },
            prompt_cache_key=digest(messages[:1]),
            store=False,
            timeout=model.profile.timeout,
        )
        return Completion(response.output_text, _ending(response), _usage(response))


def _item(message: Message, marked: bool) -> EasyInputMessageParam:
    if not marked:
        return {"role": message.role, "content": message.content}
    text: ResponseInputTextParam = {
        "type": "input_text",
        "text": message.content,
        "prompt_cache_breakpoint": {"mode": "explicit"},
    }
    return {"role": message.role, "content": [text]}


def _ending(response: Response) -> Ending:
    if details := response.incomplete_details:
        return "cut off" if details.reason == "max_output_tokens" else "refused"
    parts = (part for item in response.output if item.type == "message" for part in item.content)
    if any(part.type == "refusal" for part in parts):
        return "refused"
    return "complete" if response.status == "completed" else "abandoned"


def _usage(response: Response) -> Usage:
    if not (used := response.usage):
        return Usage()
    cache = used.input_tokens_details
    return Usage(
        used.input_tokens,
        used.output_tokens,
        cache.cached_tokens or 0,
        cache.cache_write_tokens or 0,
    )
