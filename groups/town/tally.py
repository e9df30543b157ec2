"""Who knew by when, and how the ties grew."""

from groups.models import Claim
from groups.results import Heard, Spread
from interviews.company import WordOfMouthSpec
from interviews.models import Flag, Room

MOST_DRAWN = 100


def tally_spread(room: Room) -> Spread:
    spec = WordOfMouthSpec(**room.wave.company["word_of_mouth"])
    people = list(room.interviews.values_list("persona", flat=True))
    hearings = [
        Heard(person=h.person_id, day=h.day, teller=h.teller_id, came=h.came, reason=h.reason)
        for h in room.hearings.all()
    ]
    ties = list(room.ties.order_by("pk").values_list("one", "other", "day"))
    days, pairs = range(spec.days + 1), max(1, len(people) * (len(people) - 1) // 2)
    hearers_first = list(dict.fromkeys([*(h.person for h in hearings), *people]))
    drawn = dict.fromkeys(hearers_first[:MOST_DRAWN])
    shown = [tie for tie in ties if tie[0] in drawn and tie[1] in drawn]
    claims = Claim.objects.filter(turn__interview__room=room)
    invented = Flag.objects.standing().filter(turn__interview__room=room, kind=Flag.Kind.INVENTED)
    return Spread(
        wave=room.wave.number,
        news=spec.news,
        invitation=spec.invitation,
        people=len(people),
        hearings=hearings,
        knew=[sum(heard.day <= day for heard in hearings) for day in days],
        density=[sum(formed <= day for *_, formed in ties) / pairs for day in days],
        meetings=room.meetings.filter(error="").count(),
        lost=room.meetings.exclude(error="").count(),
        asked=claims.count(),
        claims=claims.filter(knows=True).count(),
        invented=claims.filter(knows=True, turn__flags__in=invented).distinct().count(),
        places=_places(list(drawn), shown),
        ties=shown,
    )


def _places(people: list[int], ties: list[tuple[int, int, int]]) -> dict[int, tuple[float, float]]:
    import networkx  # Slow to import.

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(people)
    graph.add_edges_from(tie[:2] for tie in ties)
    places = networkx.arf_layout(graph, seed=0, max_iter=300)  # It keeps people apart.
    places = networkx.rescale_layout_dict(places)
    return {person: (round(float(x), 3), round(float(y), 3)) for person, (x, y) in places.items()}
