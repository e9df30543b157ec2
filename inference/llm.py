"""Ask a model for a typed reply. The one place where calls are retried."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from time import sleep
from typing import Generic, NamedTuple, TypeVar

from pydantic import ValidationError

from inference import ledger
from inference.adapters import adapter_for
from inference.adapters.wire import Completion, Request
from inference.catalog import Model, Profile, Role
from inference.errors import Busy, CallFailed, CutOff, Halted, Unaffordable, Unusable
from inference.gate import gate_for
from inference.prompts import Prompt, Reply
from inference.threads import release_connection, then_release

T = TypeVar("T")
U = TypeVar("U")

UNUSABLE_TRIES = 5
BUSY_TRIES = 9
FIRST_WAIT = 0.25  # Seconds. It doubles, so a provider gets about a minute to recover.
LONGEST_WAIT = 300
WARM = 0.7


class Weighed(NamedTuple, Generic[Reply]):
    reply: Reply
    confidence: float | None

    def at_least(self, confidence: float) -> bool:
        """A model that does not say how sure it is, is taken at its word."""
        return self.confidence is None or self.confidence >= confidence


@dataclass(frozen=True)
class LLM:
    """A study's models, the account that pays for them, and the language that they write in."""

    account_id: int
    models: Mapping[str, str]
    language: str = ""
    # These two differ only in a rerun.
    temperature: float = WARM
    examples: Sequence[str] = ()

    def model(self, role: Role) -> Model:
        return Model.parse(self.models[role])

    def profile(self, role: Role) -> Profile:
        return self.model(role).profile

    def ask(self, prompt: Prompt[Reply], step: str) -> Reply:
        """A valid reply, paid for once per step. Raises Unusable, Halted or OnHold."""
        return self.weigh(prompt, step).reply

    def weigh(self, prompt: Prompt[Reply], step: str) -> Weighed[Reply]:
        """Like `ask`, for a reply that is one choice, with how sure the model was of it."""
        self.model(prompt.role).check_settings()
        if self.profile(prompt.role).shown_schema:
            prompt = prompt.with_schema()
        return self._keep_trying(prompt.in_language(self.language), step)

    def map(self, role: Role, work: Callable[[T], U], items: Iterable[T]) -> list[U]:
        """Do work that calls a role's model, as many at once as that model takes."""
        release_connection()
        with ThreadPoolExecutor(self.profile(role).width) as threads:
            return list(threads.map(lambda item: then_release(work, item), items))

    def map_usable(
        self, role: Role, work: Callable[[T], U], items: Sequence[T]
    ) -> list[tuple[T, U]]:
        """Each item with its outcome, less those that the model fails for, unless that is all."""

        def attempt(item: T) -> U | Unusable:
            try:
                return work(item)
            except Unusable as error:
                return error

        outcomes = list(zip(items, self.map(role, attempt, items), strict=True))
        usable = [(item, done) for item, done in outcomes if not isinstance(done, Unusable)]
        if outcomes and not usable:
            raise Unusable(str(outcomes[0][1]))
        return usable

    def _keep_trying(self, prompt: Prompt[Reply], step: str) -> Weighed[Reply]:
        model = self.model(prompt.role)
        room = model.profile.context - prompt.tokens
        if room < prompt.max_tokens:
            raise Unusable(f"The prompt is too long for {model}.")
        cap = prompt.max_tokens + model.reasoning_tokens
        request = Request(
            model, prompt.messages, prompt.reply, cap, self.temperature * prompt.creative
        )
        unusable = busy = 0
        while True:
            try:
                return self._try(prompt, request, step)
            except Unusable as error:
                if (unusable := unusable + 1) == UNUSABLE_TRIES:
                    raise
                request = replace(request, temperature=WARM)  # Or it would say the same again.
                if isinstance(error, CutOff):
                    request = replace(request, max_tokens=min(2 * cap, room))
            except Unaffordable:
                release_connection()
                sleep(FIRST_WAIT)
            except Busy as error:
                wait = error.retry_after or FIRST_WAIT * 2**busy * random.uniform(0.8, 1.2)
                if wait > LONGEST_WAIT:
                    raise Halted(f"{error} It asks us to wait {wait / 60:.0f} minutes.") from None
                if (busy := busy + 1) == BUSY_TRIES:
                    raise Halted(f"{error} Wait until it is back.") from None
                release_connection()
                sleep(wait)

    def _try(self, prompt: Prompt[Reply], request: Request, step: str) -> Weighed[Reply]:
        adapter = adapter_for(request.model)
        with gate_for(request.model).passage(self.account_id):
            call = ledger.open_call(self.account_id, step, prompt.role, request)
            if isinstance(call, ledger.Stored):
                return Weighed(prompt.reply.model_validate_json(call.reply), call.confidence)
            release_connection()
            completion = None
            try:
                completion = adapter.send(request)
                reply = _read(completion, prompt.reply)
            except CallFailed as error:
                ledger.close_call(call, request, completion, error)
                raise
            ledger.close_call(call, request, completion, None)
            return Weighed(reply, completion.confidence)


def _read(completion: Completion, reply: type[Reply]) -> Reply:
    if completion.ending != "complete":
        kind = CutOff if completion.ending == "cut off" else Unusable
        raise kind(f"The model's reply was {completion.ending}.")
    try:
        return reply.model_validate_json(completion.text)
    except ValidationError as error:
        cause = "unreadable" if completion.text.strip() else "empty"
        raise Unusable(f"The model's reply was {cause}.", error.errors()[0]["msg"]) from None
