"""What OpenAI's two APIs share."""

from functools import cache

import openai
from pydantic import BaseModel


@cache
def client(url: str, key: str) -> openai.OpenAI:
    # Given no key, the SDK would send OPENAI_API_KEY to somebody else's server.
    return openai.OpenAI(base_url=url, api_key=key or "none", max_retries=0)


@cache
def strict_schema(reply: type[BaseModel]) -> dict[str, object]:
    return openai.pydantic_function_tool(reply)["function"]["parameters"]
