"""Markdown, without its markup."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from intake.files import File
from intake.formats.plain import typed_lines
from intake.layout import STEP, Grid, Line, Part, lines_of

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w[\w -]*:.*?)\n---[ \t]*$", re.DOTALL | re.MULTILINE)
COMMENT = re.compile(r"<!--.{0,5000}?-->", re.DOTALL)
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
LISTS = {"bullet_list": "bullet", "ordered_list": "number"}
# `[Ann]: Yes` is speech, and no link's definition.
PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("reference")


def read(file: File) -> Iterator[Part]:
    text = COMMENT.sub("", "\n".join(file.text().splitlines()))
    if front := FRONT_MATTER.match(text):
        yield Line(" ".join(front[1].split()), marker="note")
    try:
        yield from _blocks(SyntaxTreeNode(PARSER.parse(text[front.end() if front else 0 :])))
    except RecursionError:
        file.refuse("its markup is nested too deeply. Rename it .txt")


def _blocks(parent: SyntaxTreeNode, depth: int = 0, marker: str = "") -> Iterator[Part]:
    for node in parent.children:
        first = Line(
            "", STEP * (depth - 1 if marker else depth), marker, heading=node.type == "heading"
        )
        match node.type:
            case "heading" if "\n" in (text := _words(node)):  # A paragraph with a rule under it.
                yield from lines_of(text, first._replace(heading=False))
                yield Line("---")
            case "paragraph" | "heading":
                yield from lines_of(_words(node), first)
            case "bullet_list" | "ordered_list":
                for item in node.children:
                    yield from _blocks(item, depth + 1, LISTS[node.type])
            case "table":
                rows = (row for part in node.children for row in part.children)
                yield Grid(
                    [[list(typed_lines(_words(cell))) for cell in row.children] for row in rows]
                )
            case "code_block" | "fence":
                indented = typed_lines(node.content)
                yield from (line._replace(indent=line.indent + STEP) for line in indented)
            case "hr":
                yield Line("---")
            case _:
                yield from _blocks(node, depth, marker)
        marker = ""


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type in ("text", "code_inline"):
        return BREAK.sub("\n", node.content)
    return "" if node.type == "image" else "".join(map(_words, node.children))
