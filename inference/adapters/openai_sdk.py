"""What OpenAI's two APIs share."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import openai
from pydantic import BaseModel

from inference.adapters.clients import borrowed
from inference.catalog import Model
from inference.prompts import Message

NO_ADMIN_KEY: openai.RequestOptions = {"security": {"bearer_auth": True}}


def post(model: Model, path: str, body: Mapping[str, object]) -> Any:
    with borrowed(openai.OpenAI, openai.DefaultHttpxClient, model) as client:
        content = json.dumps(body).encode()
        return client.post(path, content=content, cast_to=object, options=NO_ADMIN_KEY)


@cache
def strict_schema(reply: type[BaseModel]) -> dict[str, object]:
    return openai.pydantic_function_tool(reply)["function"]["parameters"]


def data_urls(message: Message) -> list[str]:
    return [f"data:image/jpeg;base64,{jpeg}" for jpeg in message.pictures]
