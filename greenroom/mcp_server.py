"""Tools for an assistant, over the Model Context Protocol. They act as the owner."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import connection, transaction
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from findings.formats import markdown
from findings.gathering import document
from greenroom.accounts import owner
from greenroom.local import services
from greenroom.local.errors import ServiceFailed
from greenroom.nudges import nudge
from greenroom.readouts import StudyOut, TurnOut, turns_out
from inference import ledger
from inference.errors import Misconfigured
from inference.models import Account
from intake.errors import BadInput
from interviews import studies, waves
from interviews.models import Study
from interviews.reading import read, read_study
from interviews.search import by_words, roots
from interviews.spec import FollowUpSpec
from interviews.study_spec import USUAL_BUDGET

P = ParamSpec("P")
T = TypeVar("T")

MOST_LISTED = 30
PATIENCE = 0.5  # Seconds: enough for services that are up already.
STARTING = "The services are starting. It will go on by itself."

server = MCPServer(
    "Greenroom",
    instructions="Interviews with simulated customers. Never present them as real people. "
    "Work takes minutes, so start it, and then call check_study now and then.",
    log_level="ERROR",
)


def tool(read_only: bool) -> Callable[[Callable[P, T]], Callable[P, T]]:
    def register(work: Callable[P, T]) -> Callable[P, T]:
        @wraps(work)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
            try:
                services.open_database()
                return work(*args, **kwargs)
            except (BadInput, Misconfigured, ServiceFailed) as error:
                raise ToolError(str(error)) from None
            finally:
                connection.close()

        hints = ToolAnnotations(read_only_hint=read_only, destructive_hint=False)
        return server.tool(annotations=hints)(guarded)

    return register


@tool(read_only=False)
def run_study(study_file: str) -> StudyOut:
    """Create a study from the text of a YAML file, and start it. It spends up to its budget.

    title: Evening booking
    goal: What you want to learn. The people never see it.
    audience: Whom to interview. Leave the product out of it.
    panel: {size: 12}
    budget: 10
    concept: An optional idea to show them.
    questions:
      - Tell me about the last time you booked a visit.
      - {ask: "What do you make of this?", show: concept}
    """
    spec = read_study(study_file.encode(errors="replace"), "The study")
    if spec.budget > USUAL_BUDGET:
        raise BadInput(f"An assistant may set ${USUAL_BUDGET} at most. A person can raise it.")
    return _set_going(lambda: studies.create_study(spec, owner(), started=True))


@tool(read_only=True)
def list_studies() -> list[StudyOut]:
    """The newest studies."""
    return list(map(StudyOut.of, owner().studies.values_list("pk", flat=True)[:MOST_LISTED]))


@tool(read_only=True)
def check_study(study_id: int) -> StudyOut:
    """How far a study is. Its findings are ready when its status is `done`."""
    return StudyOut.of(_study(study_id).pk)


@tool(read_only=False)
def ask_follow_up(
    study_id: int, questions: list[str], after: str = "0d", who: list[str] | None = None
) -> StudyOut:
    """Ask the same people more, `after` a time such as 3w. `who` takes names or stances."""
    spec = read(FollowUpSpec, {"questions": questions, "after": after, "who": who or []})
    return _set_going(lambda: waves.follow_up(_study(study_id), spec).study)


@tool(read_only=False)
def resume_study(study_id: int) -> StudyOut:
    """Go on after a failure or a restart of this machine, within the same budget."""
    if (study := _study(study_id)).cause.startswith(studies.PAUSED_BY):
        raise BadInput(f"{study.cause} Only a person can resume it.")

    def go_on() -> Study:
        studies.run(study)
        return study

    return _set_going(go_on)


@tool(read_only=True)
def search_transcripts(study_id: int, words: str) -> list[TurnOut]:
    """The first 30 answers with all these words in them, their question or the speaker's name."""
    found = by_words(study := _study(study_id), roots(study, words))
    return turns_out(study.turns, found[:MOST_LISTED])


@tool(read_only=True)
def get_findings(study_id: int) -> str:
    """The newest report as Markdown: findings, counts, exact quotes, and how far to trust them."""
    return markdown.write(document(_study(study_id), in_full=False)).decode()


def _study(study_id: int) -> Study:
    if study := owner().studies.filter(pk=study_id).first():
        return study
    raise BadInput(f"There is no study {study_id}. list_studies shows them.")


def _set_going(change: Callable[[], Study]) -> StudyOut:
    """It is held while the services start, since the local model may have to be fetched."""
    with transaction.atomic():
        study = change()
        ledger.hold(study.account_id, STARTING)

    def start_services() -> None:
        held = Account.objects.filter(pk=study.account_id, hold=STARTING)
        try:
            services.start_workforce(study.model_by_role.values())
            held.update(hold="")
            nudge()
        except (BadInput, Misconfigured, ServiceFailed) as error:
            held.update(hold=str(error))
        finally:
            connection.close()

    (starting := threading.Thread(target=start_services)).start()
    starting.join(PATIENCE)
    return StudyOut.of(study.pk)
