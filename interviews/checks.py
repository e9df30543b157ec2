"""Refusing now what would only fail later: a missing key or price, or text that cannot fit."""

from collections.abc import Iterable, Mapping

from inference.catalog import Model, Role, configured_models, named_model
from inference.prices import check_usable
from inference.text import count_tokens
from intake.errors import BadInput
from interviews.scenario import ScenarioSpec
from interviews.study_spec import StudySpec


def check_models(models: Mapping[str, str], texts: Iterable[str] = ()) -> None:
    longest = max(texts, key=count_tokens, default="")
    for model in map(Model.parse, set(models.values())):
        check_usable(model)
        if count_tokens(longest) > (room := model.profile.context // 8):
            raise BadInput(
                f"The text that begins “{longest[:40]}” is too long for {model}, which has room "
                f"for about {room * 3:,} characters in each. Shorten it, or use a hosted model."
            )


def checked_models(spec: StudySpec, models: dict[str, str] | None = None) -> dict[str, str]:
    """By role, and by the name of each participant who has one of their own."""
    models = {role.value: (models or configured_models())[role] for role in Role}
    check_models(models := models | _own_models(spec.scenario), spec.prompted_texts)
    if spec.concept.images:
        Model.parse(models[Role.PERSONA]).check_sight()
    return models


def _own_models(scenario: ScenarioSpec | None) -> dict[str, str]:
    return {
        p.role: str(offered_model(p.model, f"The model of {p.name}"))
        for p in (scenario.participants if scenario else [])
        if p.model
    }


def offered_model(name: str, setting: str = "The model") -> Model:
    """Only the settings choose which local models are downloaded and served."""
    model, usual = named_model(name, Role.PERSONA, setting), named_model("local", Role.PERSONA)
    if model.provider == "local" and str(model) not in {str(usual), *configured_models().values()}:
        raise BadInput(f"{setting} may be `local`, or a local model that the settings name.")
    return model
