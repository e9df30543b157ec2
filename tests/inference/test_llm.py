"""The adapters, through the real SDKs and real HTTP, and the retry loop around them."""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import pytest

from inference import catalog
from inference.catalog import Role
from inference.errors import Halted, Unusable
from inference.llm import UNUSABLE_TRIES
from inference.models import Call
from inference.prompts import Message, Prompt
from personas.answering import Answer
from tests.standin import Fault, StandIn, envelope

GOOD = {"answer": "By phone.", "importance": 3}
MESSAGES = [
    Message("system", "Be Maria."),
    Message("user", "Hello?"),
    Message("assistant", "Hi."),
    Message("user", "How do you book?"),
]
PROMPT = Prompt(Role.PERSONA, MESSAGES, Answer, max_tokens=100, creative=False, prose=False)
BROKEN = {
    "cut": Fault(text='{"answer": "POISON", "importance": 3}', ending="cut"),
    "refused": Fault(text='{"answer": "POISON", "importance": 3}', ending="refused"),
    "empty": Fault(text=""),
    "garbled": Fault(text='{"POISON": ['),
    "blank": Fault(text='{"answer": " \\u0000", "importance": 3}'),
    "out of range": Fault(text='{"answer": "POISON", "importance": 30}'),
    "rejected": Fault(status=400),
}


def using(llm, model):
    return replace(llm, models={"persona": model})


@pytest.fixture(params=["anthropic:claude-sonnet-5-5", "openai:gpt-6.1-terra", "compatible:any"])
def each(request, llm):
    return using(llm, request.param)


def test_it_returns_a_typed_reply_and_records_the_call(each, model):
    model.script("Answer", GOOD)
    assert each.ask(PROMPT, "step") == Answer(**GOOD)
    system, *conversation = model.requests[0].messages
    assert conversation == [message.content for message in MESSAGES[1:]]
    assert system.startswith("Be Maria.")
    assert ('"importance"' in system) == (each.model(Role.PERSONA).provider == "compatible")
    call = Call.objects.get()
    assert (call.role, call.outcome, call.output_tokens) == ("persona", "valid", 10)
    assert call.prompt[-1] == ["user", "How do you book?"]


def test_a_step_is_paid_once_and_a_prompt_is_not_a_step(llm, model):
    first = llm.ask(PROMPT, "one")
    assert llm.ask(replace(PROMPT, messages=MESSAGES[:2]), "one") == first
    assert llm.ask(PROMPT, "two") != first
    assert len(model.requests) == 2


def test_a_broken_reply_is_never_returned(each, model):
    for name, fault in BROKEN.items():
        model.script("Answer", fault, GOOD)
        assert each.ask(PROMPT, name) == Answer(**GOOD)
    assert Call.objects.filter(outcome="failed").count() == len(BROKEN)


@pytest.mark.parametrize(
    "wrapping",
    ["```json\n%s\n```", "```\n%s```\n", "<think>{Hm}</think>\n%s", "<think></think>```JSON %s```"],
)
def test_a_server_that_ignores_schemas_may_fence_its_reply_or_think_first(llm, model, wrapping):
    reply = GOOD | {"answer": "I typed ``` and </think>."}
    model.script("Answer", Fault(text=wrapping % json.dumps(reply)))
    for _ in ("paid for", "stored"):
        assert using(llm, "compatible:any").ask(PROMPT, "step") == Answer(**reply)
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    "wrapping",
    ["Sure! %s", "%s Hope it helps", "<think>%s", "<think>%s</think>", "```%s``` ```{}```"],
)
def test_anything_else_around_a_reply_is_refused(llm, model, wrapping):
    model.rule("Answer", lambda _: Fault(text=wrapping % json.dumps(GOOD)))
    with pytest.raises(Unusable):
        using(llm, "compatible:any").ask(PROMPT, "step")


@pytest.mark.parametrize("count", [None, "12", -1, 1.5, 2**40])
def test_a_bill_that_makes_no_sense_counts_at_its_worst(each, model, monkeypatch, count):
    def odd(*given):
        reply = envelope(*given)
        return reply | {
            "usage": dict.fromkeys(reply["usage"], count) | {"input_tokens_details": {}}
        }

    monkeypatch.setattr("tests.standin.envelope", odd)
    with suppress(Unusable):
        each.ask(PROMPT, "step")
    assert {
        (call.outcome != "open", call.price - call.reserved) for call in Call.objects.all()
    } == {(True, 0)}


def test_each_vendor_gets_its_own_key(llm, model):
    llm.ask(PROMPT, "one")
    using(llm, "anthropic:claude-sonnet-5-5").ask(PROMPT, "two")
    openai, anthropic = ({k.lower(): v for k, v in r.headers.items()} for r in model.requests)
    assert openai["authorization"] == "Bearer sk-openai-secret"
    assert anthropic["authorization"] == "Bearer sk-anthropic-secret"
    assert "anthropic-version" in anthropic
    assert openai["content-type"] == anthropic["content-type"] == "application/json"


def test_it_gives_up_in_its_own_words(each, model):
    model.rule("Answer", lambda _: BROKEN["refused"])
    with pytest.raises(Unusable, match=r"^The model's reply was refused\.$"):
        each.ask(PROMPT, "step")
    assert len(model.requests) == UNUSABLE_TRIES


def test_a_cut_reply_gets_more_room(llm, model):
    model.script("Answer", BROKEN["cut"])
    llm.ask(PROMPT, "step")
    assert [request.body["max_output_tokens"] for request in model.requests] == [100, 200]


def test_it_waits_as_told(each, model, monkeypatch):
    waits = []
    monkeypatch.setattr("inference.llm.sleep", waits.append)
    model.script("Answer", Fault(429, headers={"Retry-After": "7"}), Fault(529), GOOD)
    assert each.ask(PROMPT, "step") == Answer(**GOOD)
    assert waits[0] == 7
    assert len(waits) == 2


def test_a_call_that_hangs_is_retried_and_counted_at_its_worst(llm, model, monkeypatch):
    provider = catalog.PROVIDERS["openai"]
    impatient = replace(provider, profile=replace(provider.profile, timeout=1))
    monkeypatch.setitem(catalog.PROVIDERS, "openai", impatient)
    model.script("Answer", Fault(delay=3), GOOD)
    assert llm.ask(PROMPT, "step") == Answer(**GOOD)
    lost = Call.objects.filter(outcome="failed").first()
    assert lost.price == lost.reserved > 0


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (Fault(401), "was refused"),
        (Fault(404), "does not know"),
        (Fault(429, "insufficient_quota"), "out of credit"),
        (Fault(429, "enforced_spend_limit_reached"), "out of credit"),
        (Fault(400, "Your credit balance is too low."), "out of credit"),
        (Fault(429, headers={"Retry-After": "3600"}), "wait 60 minutes"),
    ],
)
def test_it_halts_at_once_when_only_a_person_can_help(each, model, fault, remedy):
    model.script("Answer", fault)
    with pytest.raises(Halted, match=remedy):
        each.ask(PROMPT, "step")
    assert len(model.requests) == 1


def test_a_key_that_the_provider_echoes_stays_out_of_the_ledger(llm, model):
    model.script("Answer", Fault(400, "Bad request from sk-openai-secret"))
    llm.ask(PROMPT, "step")
    assert "Bad request from [key]" in Call.objects.get(outcome="failed").error


def test_a_prompt_that_cannot_fit_is_refused_and_not_cut(llm, model):
    long = replace(PROMPT, messages=[MESSAGES[0], Message("user", "word " * 3_000)])
    with pytest.raises(Unusable, match="too long"):
        using(llm, "compatible:any").ask(long, "step")
    assert not model.requests


def test_anthropic_caches_the_stable_prefix_and_does_not_reason(llm, model):
    using(llm, "anthropic:claude-sonnet-5-5").ask(PROMPT, "step")
    body = model.requests[0].body
    blocks = body["system"] + [message["content"][0] for message in body["messages"]]
    assert ["cache_control" in block for block in blocks] == [True, False, True, False]
    assert body["thinking"] == {"type": "between_tools"}


def test_openai_stores_nothing_and_caches_the_stable_prefix(llm, model):
    llm.ask(PROMPT, "step")
    body = model.requests[0].body
    assert body["store"] is False
    assert ["prompt_cache_breakpoint" in str(m) for m in body["input"]] == [
        True,
        True,
        False,
        False,
    ]
    assert body["reasoning"] == {"effort": "none"}


def test_a_model_that_must_reason_gets_room_for_it(llm, model):
    using(llm, "anthropic:claude-sonnet-5-6").ask(PROMPT, "step")
    assert "thinking" not in model.requests[0].body
    assert model.requests[0].body["max_tokens"] == 4_100


def test_a_compatible_server_is_not_sent_the_openai_key(llm, model):
    using(llm, "compatible:any").ask(PROMPT, "step")
    assert "secret" not in str(model.requests[0].headers)


def test_a_server_on_this_machine_is_never_reached_through_a_proxy(llm, model, monkeypatch):
    monkeypatch.setattr("inference.adapters.clients._idle", defaultdict(list))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with StandIn() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        using(llm, "compatible:any").ask(PROMPT, "step")
    assert (len(model.requests), proxy.requests) == (1, [])


def test_a_call_whose_connection_broke_counts_at_its_worst_price(llm, model):
    model.script("Answer", Fault(headers={"Content-Length": 10**6, "Connection": "close"}))
    llm.ask(PROMPT, "step")
    broken = Call.objects.get(outcome="failed")
    assert broken.price == broken.reserved > 0
