from findings.export import export

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ida"]


def people(size):
    return [{"name": name, "about": f"Keeps SECRET-{name}."} for name in NAMES[:size]]


def report(study):
    return export(study, "md").decode()


def leaks(model, mark="SECRET-"):
    """Prompts that hold somebody else's secret. Only the Critic may see one that is not its own."""
    return [
        (request.kind, request.speaker, name)
        for request in model.requests
        for name in NAMES
        if f"{mark}{name}" in request.text
        and name != request.speaker
        and request.kind not in ("Reading", "Relation", "Conduct")
    ]
