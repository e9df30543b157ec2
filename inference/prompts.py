"""Prompts: template files that render to a list of messages, and the type of their reply."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Generic, Literal, NamedTuple, TypeVar

import jinja2
from pydantic import BaseModel

from inference.catalog import Role
from inference.text import count_tokens

Reply = TypeVar("Reply", bound=BaseModel)
Speaker = Literal["system", "user", "assistant"]


class Message(NamedTuple):
    role: Speaker
    content: str
    pictures: tuple[str, ...] = ()  # JPEGs, in base64.

    def as_recorded(self) -> tuple[Speaker, str]:
        shown = f"\n[Pictures sent with this: {len(self.pictures)}]" if self.pictures else ""
        return self.role, self.content + shown


@dataclass(frozen=True)
class Prompt(Generic[Reply]):
    """One system message, then a conversation in which only the last message is new."""

    role: Role
    messages: list[Message]
    reply: type[Reply]
    max_tokens: int
    creative: bool
    prose: bool  # Whether the reply holds words that a researcher will read.

    def in_language(self, language: str) -> "Prompt[Reply]":
        """Said last, where a small model heeds it and no cached prefix changes."""
        if not (language and self.prose):
            return self
        return self._adding(len(self.messages) - 1, f"(Write in {language}.)")

    def with_schema(self) -> "Prompt[Reply]":
        return self._adding(0, f"The reply's JSON schema: {_schema(self.reply)}")

    def showing(self, pictures: tuple[str, ...], beside: str) -> "Prompt[Reply]":
        """With the user's first message that holds some words, or else with the user's first."""
        users = [n for n, message in enumerate(self.messages) if message.role == "user"]
        at = next((n for n in users if beside in self.messages[n].content), users[0])
        return self._changing(at, self.messages[at]._replace(pictures=pictures))

    def _adding(self, at: int, line: str) -> "Prompt[Reply]":
        message = self.messages[at]
        return self._changing(at, message._replace(content=f"{message.content}\n{line}"))

    def _changing(self, at: int, message: Message) -> "Prompt[Reply]":
        return replace(self, messages=[*self.messages[:at], message, *self.messages[at + 1 :]])

    @property
    def tokens(self) -> int:
        return sum(count_tokens(message.content) for message in self.messages)


@dataclass(frozen=True)
class Template(Generic[Reply]):
    """The file `prompts/NAME.jinja` of a package.

    Its `{% call system() %}` and `{% call user() %}` blocks, and `{{ assistant(field=...) }}`,
    each add a message. No delimiter is parsed, so no value can pass for one.
    """

    package: str
    name: str
    role: Role
    reply: type[Reply]
    max_tokens: int
    creative: bool = False
    prose: bool = False

    def fill(self, **values: object) -> Prompt[Reply]:
        messages: list[Message] = []

        def add(role: Speaker, caller: Callable[[], str]) -> str:
            messages.append(Message(role, caller().strip()))
            return ""

        def assistant(**fields: object) -> str:
            return add("assistant", lambda: json.dumps(fields, ensure_ascii=False))

        _environment(self.package).get_template(f"{self.name}.jinja").render(
            values, system=partial(add, "system"), user=partial(add, "user"), assistant=assistant
        )
        return Prompt(self.role, messages, self.reply, self.max_tokens, self.creative, self.prose)


def digest(parts: Iterable[object]) -> str:
    """A short name for the records that a step reads, when its reply points at them by number."""
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]


@cache
def _schema(reply: type[BaseModel]) -> str:
    return json.dumps(reply.model_json_schema(), separators=(",", ":"))


@cache
def _environment(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, "prompts"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
