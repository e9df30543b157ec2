"""The manual's links, commands and example files are today's."""

import re
import shlex
from pathlib import Path

import pytest
from django.utils.text import slugify

from greenroom.cli import main
from intake.typed.yaml_file import Document
from interviews.reading import read
from interviews.study_spec import StudySpec
from tests.groups.conftest import people

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", page.read_text()):
        assert (target := page.parent / path if path else page).exists()
        if anchor:
            assert anchor in map(slugify, re.findall(r"^#+ (.*)", target.read_text(), re.M))


@each_page
def test_every_command_and_option_exists(page):
    for name, rest in re.findall(r"(?:^|`)greenroom ([a-z-]+)([^`\n]*)", page.read_text(), re.M):
        known = {flag for parameter in main.commands[name].params for flag in parameter.opts}
        assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", rest)) <= known


def test_every_command_is_listed():
    listed = set(re.findall(r"`(?:greenroom )?([a-z-]+)", (ROOT / "docs/commands.md").read_text()))
    assert set(main.commands) <= listed


@pytest.mark.parametrize("name", ["study-file", "surveys", "time-and-company"])
def test_every_piece_of_a_study_file_is_read(name):
    pieces = blocks(ROOT / "docs" / f"{name}.md", "yaml")
    assert pieces
    for piece in pieces:
        given = Document(piece.encode(), name).value
        rest = {} if "scenario" in given else {"people": people(3), "questions": ["Why?"]}
        read(StudySpec, {"title": "T", "goal": "G", "concept": "An app."} | rest | given)


def test_the_readmes_commands_run_in_order(sandbox):
    demo = sandbox.write_study(people=people(1), questions=["Why?"])
    sandbox.run("run", demo)
    [lines] = (block for block in blocks(PAGES[0], "sh") if "greenroom run" in block)
    for line in re.findall(r"^greenroom (.*)", lines, re.M):
        command, _, file = line.partition(" > ")
        (result := sandbox.run(*shlex.split(command, comments=True))).check_returncode()
        if file:
            (sandbox.folder / file).write_text(result.stdout)
    assert (sandbox.folder / "report.pdf").read_bytes().startswith(b"%PDF")
