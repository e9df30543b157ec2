"""Putting closed questions to one person, a page at a time. Nothing here writes to their memory."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from pydantic import BaseModel

from inference.catalog import Role
from inference.errors import Unusable
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import count_tokens
from interviews.concept import without_ideas
from personas.answering import SHOWING, Mind, Scene, showing
from personas.models import Memory, Persona
from surveys.items import Item
from surveys.replies import Given, labels_of, page_type, understood

MOST_ON_A_PAGE, TOKENS_EACH = 5, 120
PAGE = Template("surveys", "page", Role.PERSONA, BaseModel, max_tokens=0)


@dataclass(frozen=True)
class Respondent:
    llm: LLM
    person: Persona
    memories: QuerySet[Memory]  # Those that they may recall.
    scene: Scene  # Its `asked` is said before the questions.
    step: str
    pictures: tuple[str, ...] = ()  # Of the study's own concept.

    def answer(self, page: Sequence[Item]) -> list[Given | None]:
        """What is unclear is asked once more, alone, and then left missing. Raises Unusable."""
        if page[0].price and len(page) > 1:  # No price may be seen beside another.
            return [self.answer([item])[0] for item in page]
        first: Sequence[Given | None] = [None] * len(page)
        with suppress(Unusable):  # A shorter page may still get a reply.
            first = self._ask(page, "")
        return [
            given or self._ask([item], "Your last answer to this could not be used.")[0]
            for item, given in zip(page, first, strict=True)
        ]

    def answer_all(self, items: Sequence[Item]) -> list[Given | None]:
        return [given for page in self.pages(items) for given in self.answer(page)]

    def pages(self, items: Sequence[Item]) -> Iterator[list[Item]]:
        """A page is about one concept, and ends at a skip rule. A ladder of prices is its own."""
        profile, page = self.llm.profile(Role.PERSONA), list[Item]()
        for item in items:
            if page and not _go_together(
                page, item, min(MOST_ON_A_PAGE, profile.judgements), profile.budget
            ):
                yield page
                page = []
            page.append(item)
        if page:
            yield page

    def _ask(self, page: Sequence[Item], note: str) -> list[Given | None]:
        small = self.llm.profile(Role.PERSONA).small
        labels = [labels_of(item, small) for item in page]
        kinds = zip((item.question.kind for item in page), labels, strict=True)
        tokens = sum(TOKENS_EACH + 2 * sum(map(count_tokens, names)) for names in labels)
        task = replace(PAGE, reply=page_type(*kinds), max_tokens=tokens).fill(
            items=page,
            labels=labels,
            small=small,
            showing=SHOWING if page[0].concept else showing(self.person),
            before=self.scene.asked,
            note=note,
        )
        memories, scene = self.memories, replace(self.scene, asked=" ".join(i.ask for i in page))
        if page[0].concept:  # With another idea in mind, people rate that one.
            memories = without_ideas(memories, scene.heard, but=page[0].about)
            scene = replace(scene, heard="")
        elif page[0].about:
            scene = replace(scene, pictures=self.pictures)
        # A control's items have no place in a survey, so only their words tell them apart.
        step = f"{self.step}/choices/{digest([*(i.key for i in page), task.messages[-1].content])}"
        replies = Mind(self.llm, self.person, memories, scene).choose(task, step)
        return list(map(understood, page, labels, replies.model_dump(by_alias=True).values()))


def _go_together(page: list[Item], item: Item, most: int, budget: int) -> bool:
    last = page[-1]
    if last.price or item.price:
        return last.key[:2] == item.key[:2]
    size = sum(count_tokens(" ".join([i.ask, *i.question.options])) for i in [*page, item])
    fits = len(page) < most and size < budget // 6
    return (
        fits and not last.question.skip and (last.concept, last.about) == (item.concept, item.about)
    )
