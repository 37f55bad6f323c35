"""Each command's help shows its own flags first, and examples that parse."""

import argparse
import re
import shlex

import pytest

from synwmd_core.cli.main import build_parser
from synwmd_core.cli.setting_options import PAPERS_TITLE


def commands_of(parser):
    [listed] = [action for action in parser._actions if isinstance(action, argparse._SubParsersAction)]
    return listed.choices


PARSER = build_parser()
COMMANDS = dict(commands_of(PARSER))
# The flags of project belong to its actions.
COMMANDS |= {f"project {name}": parser for name, parser in commands_of(COMMANDS.pop("project")).items()}
PAPERS_FLAGS = {
    "--flow",
    "--whitening",
    "--flow-hops",
    "--damping",
    "--flow-context",
    "--subtree-hops",
    "--subtree-weight",
    "--distance-context",
    "--alpha",
    "--kappa",
    "--iota",
    "--positions",
}


def flags_by_title(parser):
    """Read from the printed help, in its order."""
    _, *sections = re.split(r"^(\S.*):\n", parser.format_help(), flags=re.MULTILINE)
    return {
        title: re.findall(r"^  (--[\w-]+)", body, flags=re.MULTILINE)
        for title, body in zip(sections[::2], sections[1::2], strict=True)
    }


def examples_of(parser):
    return [shlex.split(line) for line in re.findall(r"^    (synwmd\b.*)", parser.description, flags=re.MULTILINE)]


def test_the_groups_of_diff():
    groups = flags_by_title(COMMANDS["diff"])
    assert list(groups) == [
        "examples",
        "what to compare",
        "output",
        "gate for CI",
        "the meaning check",
        "reading the files",
        "language and saved settings",
        "scoring and word vectors",
        PAPERS_TITLE,
    ]
    assert groups["gate for CI"] == ["--exit-code"]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_starts_with_its_own_flags_and_ends_with_the_papers(name):
    groups = flags_by_title(COMMANDS[name])
    titles = list(groups)
    assert titles[0] == "examples" and titles[1].startswith(("what ", "whom "))
    assert "options" not in titles and "positional arguments" not in titles
    of_papers = PAPERS_FLAGS & {flag for flags in groups.values() for flag in flags}
    assert set(groups.get(PAPERS_TITLE, ())) == of_papers
    if of_papers:
        assert titles[-1] == PAPERS_TITLE


@pytest.mark.parametrize("name", COMMANDS)
def test_every_argument_is_explained_in_a_sentence(name):
    for action in COMMANDS[name]._actions:
        if action.dest != "help":
            assert re.fullmatch(r"[A-Z].*\.", action.help or ""), action.dest


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_of_a_command_parse(name):
    examples = examples_of(COMMANDS[name])
    assert 1 <= len(examples) <= 2
    for words in examples:
        assert PARSER.parse_args(words[1:]).run is COMMANDS[name].get_default("run")


def test_the_main_help_leads_from_a_task_to_its_command():
    assert list(flags_by_title(PARSER))[:2] == ["common tasks", "commands"]
    assert list(COMMANDS)[:3] == ["compare", "diff", "score"]
    tasks = [PARSER.parse_args(words[1:]) for words in examples_of(PARSER)]
    assert any(getattr(task, "fail_under", None) and task.one_way for task in tasks)
