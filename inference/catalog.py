"""Which model plays each role, and what we know about each model, as data."""

import os
import re
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import urlsplit

from inference.errors import Misconfigured


class Role(StrEnum):
    PERSONA = "persona"
    DIRECTOR = "director"
    CRITIC = "critic"
    ANALYST = "analyst"


@dataclass(frozen=True)
class Profile:
    context: int  # Tokens that a prompt and its reply may never pass.
    budget: int  # Tokens that prompts are built to fit.
    width: int  # Calls at once.
    timeout: int  # Seconds a call may take.
    judgements: int  # How many things the model can judge well in one call.
    pace: tuple[float, float]  # Seconds that calls take on average: at best, and at worst.
    logprobs: bool = False  # Whether it says how sure it is of a reply.
    shown_schema: bool = False  # Whether its server may ignore a schema, or keep it from the model.

    @property
    def small(self) -> bool:
        """Whether it needs code to pick out what matters in a long prompt."""
        return self.judgements == 1

    @property
    def spare(self) -> int:
        """Tokens that a prompt may take beyond its budget, for something that never changes."""
        return max(0, self.context // 2 - self.budget)

    def room_for_all(self, share: float = 0.6) -> int:
        """Tokens of a person's memories that it can be shown whole, with nothing picked out."""
        return 0 if self.small else int(self.budget * share)


HOSTED = Profile(context=100_000, budget=8_000, width=200, timeout=90, judgements=12, pace=(1, 6))
# An unknown server may well be an Ollama with its default context.
COMPATIBLE = Profile(
    context=4_096,
    budget=2_800,
    width=32,
    timeout=600,
    judgements=12,
    pace=(1, 60),
    shown_schema=True,
)
LOCAL = Profile(
    context=4_096, budget=2_800, width=1, timeout=1_200, judgements=1, pace=(5, 14), logprobs=True
)


@dataclass(frozen=True)
class Provider:
    profile: Profile
    url_setting: str
    key_setting: str
    default_url: str = ""
    mid: str = ""
    small: str = ""


LOCAL_MODEL = "HuggingFaceTB/SmolLM3-3B"
PROVIDERS = {
    "anthropic": Provider(
        HOSTED,
        "ANTHROPIC_BASE_URL",
        "ANTHROPIC_API_KEY",
        default_url="https://api.anthropic.com",
        mid="claude-sonnet-5-5",
        small="claude-haiku-5-5",
    ),
    "openai": Provider(
        HOSTED,
        "OPENAI_BASE_URL",
        "OPENAI_API_KEY",
        default_url="https://api.openai.com/v1",
        mid="gpt-6.1-terra",
        small="gpt-6-luna",
    ),
    "compatible": Provider(COMPATIBLE, "GREENROOM_COMPATIBLE_URL", "GREENROOM_COMPATIBLE_KEY"),
    "local": Provider(LOCAL, "GREENROOM_LOCAL_URL", "", mid=LOCAL_MODEL, small=LOCAL_MODEL),
}
KEYED = ("anthropic", "openai")  # In order of preference.

# How to switch reasoning off, in each vendor's own word. Other models reason as they please.
REASONING_OFF = {
    "claude-sonnet-5-5": "between_tools",
    "claude-haiku-5-5": "disabled",
    "gpt-6.1-terra": "none",
    "gpt-6-luna": "none",
}
REASONING_TOKENS = 4_000
EXPLICIT_CACHE_MARKS = ("gpt-5.6", "gpt-6")
VOUCHED = "GREENROOM_COMPATIBLE_VISION"
BLIND = re.compile(
    r"gpt-(?:3\.5|oss|4(?:$|-0|-32k|-1106))|o[13]-mini|o1-preview|claude-(?:2|instant)"
)


@dataclass(frozen=True)
class Model:
    provider: str
    name: str

    @classmethod
    def parse(cls, spec: str) -> "Model":
        provider, _, name = spec.partition(":")
        return cls(provider, name)

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def profile(self) -> Profile:
        return PROVIDERS[self.provider].profile

    @property
    def url(self) -> str:
        provider = PROVIDERS[self.provider]
        return os.environ.get(provider.url_setting) or provider.default_url

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def on_this_machine(self) -> bool:
        loopback = self.host in ("localhost", "127.0.0.1", "::1")
        return self.provider == "local" or (self.provider == "compatible" and loopback)

    @property
    def destination(self) -> str:
        """Where its prompts go."""
        if self.provider == "local":
            return "this machine"
        # One on this machine may be a gateway or a tunnel.
        return f"the server at {self.host}" if self.on_this_machine else self.host

    @property
    def key(self) -> str:
        return os.environ.get(PROVIDERS[self.provider].key_setting, "").strip()

    @property
    def takes_a_temperature(self) -> bool:
        return self.provider not in KEYED

    @property
    def reasoning_off(self) -> str | None:
        return REASONING_OFF.get(self.name)

    @property
    def reasoning_tokens(self) -> int:
        """Room to add to a reply's cap, which reasoning counts against."""
        return REASONING_TOKENS if self.provider in KEYED and not self.reasoning_off else 0

    def check_sight(self) -> None:
        """A compatible server may drop a picture without a word, so somebody must vouch for it."""
        if self.provider in KEYED and not BLIND.match(self.name):
            return
        vouched = os.environ.get(VOUCHED, "").lower() in ("1", "true", "yes")
        if self.provider == "compatible" and vouched:
            return
        vouch = f" If this one can, set {VOUCHED}=yes." if self.provider == "compatible" else ""
        raise Misconfigured(
            f"{self} cannot see the concept's pictures. Describe the concept in words instead, "
            "or set GREENROOM_MODEL_PERSONA to a model that can, such as `anthropic` or "
            f"`openai`.{vouch}"
        )

    def check_settings(self) -> None:
        provider = PROVIDERS[self.provider]
        if self.provider in KEYED and not self.key:
            raise Misconfigured(f"{self} needs a key. Set {provider.key_setting}.")
        if self.provider == "compatible" and not self.url.startswith(("http://", "https://")):
            raise Misconfigured(
                f"{self} needs an address. Set {provider.url_setting}, "
                "for example to http://localhost:8000/v1."
            )
        if self.provider == "compatible" and os.environ.get("OPENAI_CUSTOM_HEADERS"):
            raise Misconfigured(f"Unset OPENAI_CUSTOM_HEADERS, or they would be sent to {self}.")


def configured_models() -> dict[str, str]:
    """The model for each role, as the environment has it today."""
    return {role.value: str(_configured(role)) for role in Role}


def _configured(role: Role) -> Model:
    settings = (f"GREENROOM_MODEL_{role.upper()}", "GREENROOM_MODEL")
    setting = next((name for name in settings if os.environ.get(name)), None)
    default = next((name for name in KEYED if Model(name, "").key), "local")
    return named_model(os.environ[setting] if setting else default, role, setting or "")


def named_model(name: str, role: Role, setting: str = "The model") -> Model:
    """A provider alone stands for its usual model in that role."""
    model = Model.parse(name.strip())
    if provider := PROVIDERS.get(model.provider):
        tier = provider.small if role in (Role.DIRECTOR, Role.CRITIC) else provider.mid
        if name := model.name or tier:
            return Model(model.provider, name)
    raise Misconfigured(
        f"{setting} must be anthropic:NAME, openai:NAME, compatible:NAME or local, "
        f"not {str(model).rstrip(':')!r}."
    )
