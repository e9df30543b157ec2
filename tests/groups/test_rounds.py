import re

import pytest

from findings.export import FORMATS, export
from findings.gathering import document
from greenroom.accounts import owner
from greenroom.examples import example
from groups.models import Play, Round
from inference.errors import Misconfigured
from intake.errors import BadInput
from interviews import studies
from interviews.models import Study
from interviews.reading import read, read_study
from interviews.scenario import terms
from interviews.study_file import as_yaml
from interviews.study_spec import StudySpec
from personas.models import Memory
from tests.groups.conftest import leaks, report
from tests.standin import Fault

RPS = example("rps").scenario.model_dump(include={"actions", "payoffs"})
MARKET = {"market": {"good": "sheep", "price": 10, "moves": 10}}
REFEREE = {
    "state": {"tension": 9},
    "referee": {"rules": "No magic.", "bounds": {"tension": "0-10"}},
}


def scenario(arbiter, holds=None, **fields):
    participants = [
        {"name": name, "about": "A player.", "goal": f"SECRET-{name}", "holds": holds or {}}
        for name in ("Ann", "Bo")
    ]
    return {"situation": "A game.", "rounds": 2, "participants": participants} | arbiter | fields


@pytest.fixture
def play(run_study):
    return lambda *given, **more: run_study(
        people=[], questions=[], scenario=scenario(*given, **more)
    )


@pytest.fixture
def moves(model):
    """Scripts each player's action, and its amount."""

    def moves(**actions):
        def act(request):
            action, _, amount = actions[request.speaker].partition(" x")
            return {"reason": f"HIDDEN-{request.speaker}", "action": action, "amount": amount or 0}

        model.rule("Act", act)

    return moves


def states(study):
    return [played.state for played in Round.objects.filter(room__wave__study=study)]


def test_a_table_pays_each_against_the_other_over_several_runs(play, moves):
    moves(Ann="Paper", Bo="rock")
    rounds = document(play(RPS, repeats=3)).company.rounds
    assert rounds.series == {"points": {"Ann": [0, 1, 2], "Bo": [0, -1, -2]}}
    assert (rounds.runs, rounds.actions) == (3, {"paper": [3, 3], "rock": [3, 3]})


def test_nobody_remembers_another_run(play, model):
    play(RPS, repeats=2, rounds=1)
    assert not any("In round" in request.text for request in model.asked("Act"))


def test_a_price_climbs_and_whoever_cancels_is_asked_no_more(model, finish, transactional_db):
    def act(request):
        dear = request.speaker == "Dana" and "price 12" in request.messages[-1]
        return {"reason": "Money.", "action": "cancel" if dear else "keep"}

    model.rule("Act", act)
    study = finish(studies.create_study(example("subscribers"), owner(), True))
    assert "Dana chose “cancel” in round 2 (price 12), in 3 of 3 runs." in report(study)
    rounds = document(study).company.rounds
    assert rounds.series["price"] == {"": [9, 9, 12, 16, 22]}
    assert rounds.series["points"]["Dana"] == [0, 2, 2, 2, 2]
    assert rounds.series["points"]["Edith"] == [0, 6, 9, 8, 1]
    assert rounds.actions == {"keep": [9, 6, 6, 6], "cancel": [0, 3, 0, 0]}


def test_a_market_moves_money_stock_and_price(play, moves):
    moves(Ann="buy x3", Bo="sell x1")
    first, second = states(play(MARKET, {"money": 100, "stock": 2}))
    assert first["shared"] == {"price": 12}
    assert second["holds"] == [{"money": 20.8, "stock": 8}, {"money": 126.4, "stock": 0}]
    assert second["shared"] == {"price": 14.4}


def test_pushing_the_price_up_and_selling_back_does_not_pay(play, model):
    def act(request):
        first = "Round 1 of" in request.text
        action = "hold" if request.speaker == "Bo" else "buy" if first else "sell"
        return {"reason": "Greed.", "action": action, "amount": 6}

    model.rule("Act", act)
    first, second = states(play(MARKET, {"money": 100, "stock": 0}))
    assert (first["shared"], first["holds"][0]) == ({"price": 16}, {"money": 4, "stock": 6})
    assert second["holds"][0] == {"money": 64, "stock": 0}


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        ("buy x7", "afford 6 at most"),
        ("sell x3", "only 2 to sell"),
        ("buy x-1", "1 or more"),
        ("steal x1", "Choose one of: buy, sell, hold"),
    ],
)
def test_an_illegal_action_is_asked_again_and_then_is_no_move(play, moves, model, act, cause):
    moves(Ann=act, Bo="hold")
    study = play(MARKET, {"money": 100, "stock": 2}, rounds=1)
    first, again = (request for request in model.asked("Act") if request.speaker == "Ann")
    assert (cause in first.text, cause in again.text) == (False, True)
    assert states(study)[0]["holds"][0] == {"money": 100, "stock": 2}
    record = document(study).company.rounds.records[0]
    assert (record.moves, record.refused, record.no_move) == (0, 2, 1)


def test_a_mended_action_stands(play, model):
    model.script("Act", {"reason": "Why not.", "action": "lizard"})
    play(RPS, rounds=1)
    assert sorted((p.action, len(p.refusals)) for p in Play.objects.all()) == [
        ("rock", 0),
        ("rock", 1),
    ]


def test_a_referee_can_refuse_and_cannot_pass_the_bounds(play, moves, model):
    moves(Ann="Cast a spell", Bo="March north")
    model.rule(
        "Legality", lambda r: "spell" in r.text and {"reason": "Magic.", "ruling": "refused"}
    )
    rulings = ({"outcome": "War looms.", "change_1": change} for change in (2, 1, 1, -3))
    model.script("Ruling", *rulings)
    study = play(REFEREE)
    assert [state["shared"]["tension"] for state in states(study)] == [10, 7]
    assert "Round 1. Bo: March north. War looms." in report(study)
    assert not any("spell" in request.text for request in model.asked("Ruling"))


@pytest.mark.parametrize("arbiter", [RPS, MARKET, REFEREE])
def test_goals_and_reasons_reach_nobody_else_and_talk_does(play, moves, model, arbiter):
    moves(**dict.fromkeys(("Ann", "Bo"), "rock" if arbiter is RPS else "hold"))
    model.rule("Say", lambda r: {"says": f"Trust {r.speaker}."})
    study = play(arbiter, {"money": 5, "stock": 1}, talk=True)
    assert leaks(model) == []
    assert {kind for kind, *_ in leaks(model, "HIDDEN-")} <= {
        "Notes",
        "Evidence",
        "Check",
        "Reflection",
    }
    assert "Trust Ann." in model.asked("Say")[1].text
    assert all(export(study, suffix) for suffix in FORMATS)


def test_each_participant_may_have_a_model_and_moves_against_a_goal_are_counted(run_study, model):
    given = scenario(RPS)
    given["participants"][1]["model"] = "anthropic"
    model.rule("Conduct", lambda r: "SECRET-Bo" in r.text and {"move": "against"})
    study = run_study(people=[], questions=["Why?"], scenario=given)
    assert "2 of 4 moves went against the mover's own goal" in report(study)
    assert {(r.speaker, r.api) for r in model.asked("Act")} == {
        ("Ann", "responses"),
        ("Bo", "messages"),
    }
    assert study.turns.filter(kind="guide").count() == 2


def test_a_failing_model_makes_no_move_up_and_the_run_resumes(play, model, finish):
    model.rule("Act", lambda r: r.speaker == "Bo" and "Round 2 of" in r.text and Fault())
    study = play(RPS)
    assert (study.status, len(states(study))) == ("failed", 1)
    model.rules.clear()
    studies.resume(study)
    assert (finish(study).status, len(states(study))) == ("done", 2)
    assert sum(request.speaker == "Ann" for request in model.asked("Act")) == 2


@pytest.mark.parametrize(
    "name", ["subscribers", "rps", "sheep", "nations", "party", "weeks", "focus"]
)
def test_an_example_comes_back_from_its_study_unchanged(name, model, transactional_db):
    study = studies.create_study(spec := example(name), owner(), started=False)
    again = read_study(as_yaml(study), name)
    assert (again.company, again.later) == (spec.company, spec.later)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (scenario({}), "needs exactly one of payoffs, market, referee"),
        (scenario(RPS | MARKET), "needs exactly one"),
        (scenario(RPS, actions=["rock", "paper", "scissors", "well"]), "no payoff against “well”"),
        (scenario(RPS, actions=["rock", "paper"]), "“scissors”, which is nobody's action"),
        (scenario({"actions": ["go"], "payoffs": {"go": "2 * x"}}), "“2 * x”, which is no number"),
        (scenario({"actions": ["go"], "payoffs": {"go": "1 +"}}), "which is no number"),
        (scenario(RPS, state={"price": [1, 2, 3]}), "one for each of 2 rounds"),
        (scenario(RPS, final=["quit"]), "`scenario.final[1]` must be an action"),
        (scenario(RPS, rounds=101), "over the limit of 100"),
        (scenario(MARKET), "needs `money` and a whole `stock`"),
        (scenario(MARKET, {"money": "nan", "stock": 1}), "holds.money"),
        (scenario(MARKET, {"money": 1, "stock": 1}, actions=["steal"]), "not “steal”"),
        (scenario(REFEREE, state={"tension": 11}), "leaves out its starting value"),
        (
            scenario({"state": {"t": 0.5}, "referee": {"rules": "R", "bounds": {"t": "0-1"}}}),
            "is too narrow",
        ),
        (scenario(REFEREE, state={"mood": 1}), "must cover 1 to 40 values"),
        (scenario(REFEREE, participants=scenario({})["participants"][:1] * 2), "is there twice"),
    ],
)
def test_a_bad_scenario_names_its_cause(given, cause):
    with pytest.raises(BadInput, match=re.escape(cause)):
        read(StudySpec, {"title": "T", "goal": "G", "scenario": given})


def test_an_unknown_model_creates_nothing(new_study):
    given = scenario(RPS)
    given["participants"][0]["model"] = "nobody:x"
    with pytest.raises(Misconfigured, match="The model of Ann must be"):
        new_study(people=[], scenario=given)
    assert not Study.objects.exists()


def test_a_private_reason_is_never_flattery(play, model):
    model.rule("Reading", lambda _: {"tone": "sycophantic", "contradiction": None})
    study = play(RPS, rounds=1, talk=True)
    assert {turn.kind for turn in study.turns.filter(flags__isnull=False)} == {"remark"}


def test_a_move_is_held_to_the_players_story_and_not_to_earlier_rounds(play, moves, model):
    moves(Ann="rock", Bo="paper")
    play(RPS)
    assert {request.text.count("HIDDEN") for request in model.asked("Reading")} == {1}


def test_a_dash_in_a_payoff_is_a_minus():
    assert list(terms("−1 + worth – price")) == [(-1, "1"), (1, "worth"), (-1, "price")]


def test_a_flagged_remark_leaves_the_other_players_recall(play, model):
    model.rule("Reading", lambda _: {"tone": "chatbot", "contradiction": None})
    play(RPS, talk=True)
    assert set(Memory.objects.filter(kind="heard").values_list("excluded", flat=True)) == {True}
