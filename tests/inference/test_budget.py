from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import genai_prices
import pytest
from django.db.models.functions import Now

from inference import ledger
from inference.adapters.wire import Completion, Request
from inference.catalog import Model, Role, configured_models
from inference.errors import Halted, Misconfigured, OnHold
from inference.models import Account, Call
from inference.prices import Usage, check_usable, price
from tests.inference.test_llm import PROMPT


def spend_all(llm, prompt):
    def ask(number):
        try:
            return llm.ask(prompt, f"{prompt.role}/{number}")
        except Halted:
            return None

    return sum(map(bool, llm.map(Role.PERSONA, ask, range(60))))


def test_calls_at_once_spend_the_budget_but_leave_some_for_the_report(llm):
    Account.objects.update(budget=Decimal("0.02"))
    assert 25 < spend_all(llm, PROMPT) < 60
    account = Account.objects.get()
    assert account.committed == account.spent() <= Decimal("0.016")
    assert spend_all(llm, replace(PROMPT, role=Role.ANALYST))
    assert Decimal("0.016") < account.spent() <= account.budget


def test_no_call_is_made_on_hold_and_the_first_cause_stands(llm, model):
    ledger.hold(llm.account_id, "First.")
    ledger.hold(llm.account_id, "Second.")
    with pytest.raises(OnHold):
        llm.ask(PROMPT, "step")
    assert not model.requests
    assert Account.objects.get().hold == "First."


def test_cached_tokens_cost_less():
    sonnet = Model("anthropic", "claude-sonnet-5-5")
    assert price(sonnet, Usage(1_000, 100)) == Decimal("0.003")
    assert price(sonnet, Usage(1_000, 100, cache_read_tokens=1_000)) < Decimal("0.0015")


def test_a_hosted_model_with_no_known_price_needs_one_stated(model, monkeypatch):
    with pytest.raises(Misconfigured, match="GREENROOM_PRICES"):
        check_usable(Model("openai", "unheard-of"))
    monkeypatch.setenv("GREENROOM_PRICES", '{"openai:unheard-of": [2, 10]}')
    assert price(Model("openai", "unheard-of"), Usage(1_000_000, 100_000)) == 3


def test_a_compatible_server_is_free_only_on_this_machine(model, monkeypatch):
    assert price(Model("compatible", "any"), Usage(9, 9)) == 0
    monkeypatch.setenv("GREENROOM_COMPATIBLE_URL", "https://models.example/v1")
    with pytest.raises(Misconfigured):
        price(Model("compatible", "any"), Usage(9, 9))


def test_the_default_models_follow_the_keys(monkeypatch):
    assert set(configured_models().values()) == {"local:HuggingFaceTB/SmolLM3-3B"}
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    assert configured_models()["critic"] == "openai:gpt-6-luna"
    monkeypatch.setenv("ANTHROPIC_API_KEY", "key")
    monkeypatch.setenv("GREENROOM_MODEL_CRITIC", "compatible:qwen3:8b")
    assert configured_models() == {
        "persona": "anthropic:claude-sonnet-5-5",
        "director": "anthropic:claude-haiku-5-5",
        "critic": "compatible:qwen3:8b",
        "analyst": "anthropic:claude-sonnet-5-5",
    }


@pytest.mark.parametrize("spec", ["gpt-6-luna", "compatible", "antropic:claude"])
def test_a_mistyped_model_names_its_setting(monkeypatch, spec):
    monkeypatch.setenv("GREENROOM_MODEL", spec)
    with pytest.raises(Misconfigured, match="GREENROOM_MODEL must be"):
        configured_models()


@pytest.mark.parametrize("name", ["anthropic:claude-haiku-5-5", "openai:gpt-6.1-terra"])
def test_rates_give_the_listed_price(name):
    model, usage = Model.parse(name), Usage(90_000, 4_000, 50_000, 30_000)
    used = genai_prices.Usage(**usage._asdict())
    listed = genai_prices.calc_price(used, model.name, provider_id=model.provider)
    assert price(model, usage) == listed.total_price


def test_a_call_whose_worker_died_is_written_off_at_its_worst(llm):
    request = Request(llm.model(Role.PERSONA), PROMPT.messages, PROMPT.reply, 100, 0)
    lost, _ = (ledger.open_call(llm.account_id, step, Role.PERSONA, request) for step in "ab")
    Call.objects.filter(step="a").update(started_at=Now() - timedelta(minutes=4))
    ledger.write_off_lost_calls()
    assert dict(Call.objects.values_list("outcome", "price")) == {"failed": lost.worst, "open": 0}

    for _ in ("late", "again"):
        ledger.close_call(lost, request, Completion("{}", "complete", Usage(10, 1)), None)
    account = Account.objects.get()
    assert Call.objects.get(step="a").outcome == "valid"
    assert account.committed == account.spent() + lost.worst
