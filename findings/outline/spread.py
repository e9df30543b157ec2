"""The sections on word of mouth."""

from collections.abc import Iterator

from findings.blocks import Network, Node, Paragraph, Section, Table
from findings.outline.voice import Voice
from groups.results import Spread


def headlines(voice: Voice) -> Iterator[Paragraph]:
    for spread in voice.doc.company.spreads:
        yield Paragraph(_reach(voice, spread), f"“{spread.news}”", style="lead")


def sections(voice: Voice) -> Iterator[Section]:
    say = voice.say
    for spread in voice.doc.company.spreads:
        density = {"before": f"{spread.density[0]:.2f}", "after": f"{spread.density[-1]:.2f}"}
        rate = f"{spread.invented / max(1, spread.asked):.1%}"
        claims = say(
            "claims", all=spread.asked, some=spread.claims, invented=spread.invented, rate=rate
        )
        blocks = [
            Paragraph(spread.news, f"{say('news')}:"),
            Paragraph(_reach(voice, spread)),
            Paragraph(say("density", number=spread.meetings, **density)),
            Paragraph(claims, style="warning" if spread.invented else "plain"),
        ]
        if spread.lost:
            blocks.append(Paragraph(say("lost", number=spread.lost), style="warning"))
        blocks.append(Paragraph(say("by_lot"), style="soft"))
        yield Section(voice.in_wave(say("word_of_mouth"), spread.wave), blocks)
        yield Section(say("by_day"), [_network(voice, spread), _days(voice, spread)], level=2)
        yield Section(say("path"), [_path(voice, spread)], level=2)


def _reach(voice: Voice, spread: Spread) -> str:
    known, days = spread.knew[-1], len(spread.knew) - 1
    said = [voice.say("reach", some=known, all=spread.people, day=days, first=spread.knew[0])]
    if spread.invitation:
        decided = [heard.came for heard in spread.hearings if heard.came is not None]
        said.append(voice.say("came", some=sum(decided), all=len(decided)))
    return " ".join(said)


def _numbers(spread: Spread) -> dict[int, int]:
    """In the order in which they heard, and then the others."""
    knowing = (pk for heard in spread.hearings for pk in (heard.teller, heard.person) if pk)
    people = dict.fromkeys([*knowing, *sorted(spread.places)])
    return {person: number for number, person in enumerate(people, 1)}


def _network(voice: Voice, spread: Spread) -> Network:
    numbers, say = _numbers(spread), voice.say
    days = {heard.person: heard.day for heard in spread.hearings}
    tellers = {h.person: numbers[h.teller] for h in spread.hearings if h.teller}
    caption = say("network")
    if len(spread.places) < spread.people:
        caption += f" {say('drawn', number=len(spread.places))}"
    return Network(
        id=f"wave-{spread.wave}",
        people=[
            Node(numbers[pk], voice.people[pk].name, x, y, days.get(pk), tellers.get(pk))
            for pk, (x, y) in spread.places.items()
        ],
        ties=[(numbers[one], numbers[other], day) for one, other, day in spread.ties],
        days=[say("day", number=day) for day in range(len(spread.knew))],
        caption=caption,
    )


def _days(voice: Voice, spread: Spread) -> Table:
    say = voice.say
    rows = [
        [say("day", number=day), voice.of(knew, spread.people), f"{density:.2f}"]
        for day, (knew, density) in enumerate(zip(spread.knew, spread.density, strict=True))
    ]
    return Table(["", say("knew"), say("ties")], [1, 1, 1], rows, centred_from=1)


def _path(voice: Voice, spread: Spread) -> Table:
    say, numbers = voice.say, _numbers(spread)

    def named(person: int | None) -> str:
        return f"{numbers[person]}. {voice.people[person].name}" if person else say("researcher")

    turnout = {True: say("yes"), False: say("no"), None: "–"}
    rows = [
        [
            named(heard.person),
            say("day", number=heard.day),
            named(heard.teller),
            f"{turnout[heard.came]} {heard.reason and f'“{heard.reason}”'}",
        ]
        for heard in spread.hearings
    ]
    header = [say("person"), say("when"), say("told_by"), say("turned_up")]
    shown = slice(None if spread.invitation else -1)
    return Table(header[shown], [3, 1.5, 3, 6][shown], [row[shown] for row in rows])
