"""The manual is true: its examples print what it shows, and its links, paths and tables lead to what exists.

A page's examples run in order, with the default models, in one empty folder that has a copy of ``assets/samples/``.

- A ``console`` block holds ``$ synwmd …``, ``$ cat FILE`` or ``$ head -N FILE``, each followed by what it prints,
  with standard error first and without progress bars. A command that ends with another status than 0 is followed by
  ``$ echo $?`` and that status.
- A ``python`` block is run, and the ``text`` block right after it is what it prints. A page's blocks share their names.
- An ``sh`` block is not run, but its ``synwmd`` lines must parse.
- In output, a line of ``...`` stands for any lines that are left out.

Output is compared exactly, with one exception: see ``CHANCE_TOLERANCE``.
"""

import importlib.util
import inspect
import re
import shlex
import shutil
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import pytest

import synwmd_core
from benchmarks.quality.writing import with_tables
from synwmd_core.cli.main import build_parser
from synwmd_core.datasets.evaluation.quality_tables import read_quality
from synwmd_core.pairs.methods.flow_files import read_flow_table
from synwmd_core.support.paths import app_root, asset

ROOT = app_root()
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_FOLDERS = ("synwmd_core", "pages", "assets", "tests", "benchmarks", "docs", ".ci")

CHANCE_TOLERANCE = 0.02
"""The inference model rounds its activations to eight bits, so its chances differ a little between processors.

In an example that uses that model, a percentage or a decimal from 0 to 1 may be this far from the page's. The words
around it must agree, and so must the rest of a line from the word "similarity" or "rating" on.
"""
CHANCE = re.compile(r"(?:under |over )?(\d{1,3}%|(?<![\d.])[01]\.\d+)")
ALWAYS_EXACT = re.compile(r"\b(?:similarity|rating)\b.*", re.IGNORECASE)
USES_THE_INFERENCE_MODEL = re.compile(r"meaning|documents|\bdiff\b|grounded|claims|\.changes")

FENCED_BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$\s*?(?=^|\Z)", re.DOTALL | re.MULTILINE)
LEFT_OUT = "..."


class Block(NamedTuple):
    language: str
    text: str
    follows_a_block: bool
    """Whether nothing but blank lines stands between it and the block before."""


class Example(NamedTuple):
    language: str
    source: str
    output: list[str]


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    blocks, end_of_previous = [], 0
    for found in FENCED_BLOCK.finditer(text):
        indent, language, content = found.groups()
        content = "\n".join(line.removeprefix(indent) for line in content.splitlines())
        between = text[end_of_previous : found.start()]
        blocks.append(Block(language, content, follows_a_block=not between.strip()))
        end_of_previous = found.end()
    return blocks


def prose_of(page):
    return FENCED_BLOCK.sub("", page.read_text(encoding="utf-8"))


def joined_lines(shell_text):
    """A line that ends in a backslash goes on in the next."""
    return shell_text.replace("\\\n", " ").splitlines()


def examples_of(page):
    examples, blocks = [], blocks_of(page)
    for place, block in enumerate(blocks):
        if block.language == "console":
            assert block.text.startswith("$ "), f"A console block in {page.name} does not start with a command"
            for line in joined_lines(block.text):
                if line.startswith("$ "):
                    examples.append(Example("console", line.removeprefix("$ "), []))
                else:
                    examples[-1].output.append(line)
        elif block.language == "python":
            output = [after for after in blocks[place + 1 : place + 2] if after.language == "text"]
            has_output = output and output[0].follows_a_block
            examples.append(Example("python", block.text, output[0].text.splitlines() if has_output else []))
    return examples


def needs_large_model(page):
    return any(USES_THE_INFERENCE_MODEL.search(example.source) for example in examples_of(page))


def chance_value(text):
    return float(text.removesuffix("%")) / 100 if text.endswith("%") else float(text)


def lines_agree(shown, printed, has_chances):
    if not has_chances:
        return shown == printed
    if ALWAYS_EXACT.findall(shown) != ALWAYS_EXACT.findall(printed):
        return False
    # Splitting on a pattern with one group gives words and chances in turn.
    shown_parts, printed_parts = CHANCE.split(shown), CHANCE.split(printed)
    if shown_parts[::2] != printed_parts[::2]:
        return False
    chances = zip(shown_parts[1::2], printed_parts[1::2], strict=True)
    return all(round(abs(chance_value(a) - chance_value(b)), 9) <= CHANCE_TOLERANCE for a, b in chances)


def outputs_agree(shown, printed, has_chances):
    for place, line in enumerate(shown):
        if line.strip() == LEFT_OUT:
            rest = shown[place + 1 :]
            return any(outputs_agree(rest, printed[start:], has_chances) for start in range(place, len(printed) + 1))
        if place == len(printed) or not lines_agree(line, printed[place], has_chances):
            return False
    return len(shown) == len(printed)


def tidy(lines):
    """Without the white space that a page cannot show: at the end of a line, and of the output."""
    return "\n".join(line.rstrip() for line in lines).rstrip().splitlines()


class Reader:
    """Types one page's examples, as someone who follows it would."""

    def __init__(self, cli, capsys):
        self.cli, self.capsys = cli, capsys
        self.names = {"__name__": "__main__"}
        self.unread_status = 0
        self.given_to_the_inference_model = set()

    def follow(self, example):
        """What the example prints, and whether that can hold the inference model's chances."""
        if example.source == "echo $?":
            status, self.unread_status = self.unread_status, 0
            return str(status), False
        assert self.unread_status == 0, f"The command before this one needs “$ echo $?”: {example.source}"
        has_chances = bool(USES_THE_INFERENCE_MODEL.search(example.source))
        if example.language == "python":
            exec(example.source, self.names)
            return self.capsys.readouterr().out, has_chances
        match shlex.split(example.source, comments=True):
            case ["synwmd", *arguments]:
                self.unread_status, out, errors = self.cli(*arguments)
                if has_chances:
                    self.given_to_the_inference_model.update(arguments)
                return without_progress_bars(errors) + out, has_chances
            case ["cat", file]:
                return Path(file).read_text(encoding="utf-8-sig"), file in self.given_to_the_inference_model
            case ["head", count, file]:
                lines = Path(file).read_text(encoding="utf-8-sig").splitlines()[: int(count.removeprefix("-"))]
                return "\n".join(lines), file in self.given_to_the_inference_model
        pytest.fail(f"Only synwmd, cat, head and echo $? are run. Put this in an sh block: {example.source}")


def without_progress_bars(errors):
    return re.sub(r"\r.*\n", "", errors)


@pytest.fixture
def check_examples(cli, capsys, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "assets" / "samples", tmp_path / "reader" / "assets" / "samples")
    monkeypatch.chdir(tmp_path / "reader")

    def check(page):
        reader, faults = Reader(cli, capsys), []
        for example in examples_of(page):
            printed, has_chances = reader.follow(example)
            if not outputs_agree(tidy(example.output), tidy(printed.splitlines()), has_chances):
                shown = "\n".join(example.output)
                faults.append(f"{example.source}\n--- {page.name} shows\n{shown}\n--- but it prints\n{printed}")
        if faults:
            pytest.fail("\n\n".join(faults), pytrace=False)
        assert reader.unread_status == 0, "The last command needs “$ echo $?”"

    return check


def for_each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@for_each([page for page in PAGES if examples_of(page) and not needs_large_model(page)])
def test_examples_print_what_the_page_shows(page, check_examples):
    check_examples(page)


@for_each([page for page in PAGES if needs_large_model(page)])
def test_examples_with_the_large_model_print_what_the_page_shows(page, check_examples, large_model):
    check_examples(page)


@pytest.mark.parametrize(
    ("shown", "printed", "has_chances", "agree"),
    [
        ("one\n...\nfour", "one\ntwo\nthree\nfour", False, True),
        ("one\n...\nthree", "one\ntwo\nthree\nfour", False, False),
        ("one", "one\ntwo", False, False),
        ("same: 0.50", "same: 0.51", False, False),
        ("same: 0.50", "same: 0.52", True, True),
        ("same: 0.50", "same: 0.53", True, False),
        ("conflict (under 1%)", "conflict (2%)", True, True),
        ("conflict (2%)", "different (2%)", True, False),
        ("Keeps 83%. Similarity 0.858", "Keeps 84%. Similarity 0.858", True, True),
        ("Keeps 83%. Similarity 0.858", "Keeps 83%. Similarity 0.859", True, False),
        ("20.50 euros", "20.51 euros", True, False),
    ],
)
def test_only_a_chance_may_differ_from_the_page(shown, printed, has_chances, agree):
    assert outputs_agree(shown.splitlines(), printed.splitlines(), has_chances) == agree


def synwmd_arguments(line):
    """Those of the line's ``synwmd`` command, up to a pipe or a redirection. None if it has no such command."""
    if not re.search(r"(?:^|[ /])synwmd(?: |$)", line):
        return None
    lexer = shlex.shlex(re.sub(r" 2>", " >", line), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = list(lexer)
    for place, word in enumerate(words):
        if Path(word).name == "synwmd":
            return list(takewhile(lambda argument: not re.fullmatch(r"[|&;<>]+", argument), words[place + 1 :]))
    return None


def commands_not_run(page):
    lines = [line for block in blocks_of(page) if block.language == "sh" for line in joined_lines(block.text)]
    return [arguments for arguments in map(synwmd_arguments, lines) if arguments is not None]


@for_each([page for page in PAGES if commands_not_run(page)])
def test_commands_that_are_not_run_parse(page, capsys):
    for arguments in commands_not_run(page):
        try:
            build_parser().parse_args(arguments)
        except SystemExit as stop:
            assert stop.code == 0, capsys.readouterr().err


@for_each(PAGES)
def test_tables_are_those_of_the_results_file(page):
    text = page.read_text(encoding="utf-8")
    assert with_tables(text, read_quality()) == text


def test_the_readmes_other_figures_are_those_of_the_results_file():
    text = README.read_text(encoding="utf-8")
    assert all(f"{mean:.2f}" in text for _, mean in read_quality()["six-sets"].rows)


def test_the_tutorials_pageranks_are_those_of_the_default_flow_table():
    table = read_flow_table(asset("fitted/default-flow.json.gz"))
    words = ["The", "doctor", "phoned", "Ann"]
    weights = table.syntax_weights([word.lower() for word in words])
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    for word, weight in zip(words, weights, strict=True):
        assert (
            f"| {word} | {table.pagerank(word.lower()):.3f} | {weight:.3f} | {weight / sum(weights):.3f} |" in tutorial
        )


def test_every_picture_is_on_a_page():
    shown = {target.resolve() for page in PAGES for target, _ in links_of(page)}
    assert [
        picture.name for picture in (ROOT / "docs" / "images").glob("*.png") if picture.resolve() not in shown
    ] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links_of(page):
    """The file and the anchor of each link and picture inside the project."""
    without_code = re.sub(r"`[^`\n]*`", "", prose_of(page))
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", without_code):
        yield (page.parent / file if file else page), anchor


@for_each(PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        if anchor:
            assert anchor in anchors_of(target), target.name


@cache
def source_paths():
    """Every file and folder, as "/synwmd_core/pairs/explanation.py"."""
    paths = [*ROOT.glob("*"), *(path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*"))]
    return ["/" + path.relative_to(ROOT).as_posix() for path in paths]


def is_source_path(text):
    if not re.fullmatch(r"[\w./-]+", text):
        return False
    first, slash, _ = text.partition("/")
    is_in_the_source = first in SOURCE_FOLDERS or (first.isidentifier() and (ROOT / "synwmd_core" / first).is_dir())
    return text.endswith(".py") or bool(slash and is_in_the_source)


@for_each(PAGES)
def test_source_paths_and_scripts_exist(page):
    """A path may leave out its first folders, as ``pairs/explanation.py`` does."""
    named = [text.rstrip("/") for text in re.findall(r"`([^`\n]+)`", prose_of(page)) if is_source_path(text)]
    assert [text for text in named if not any(path.endswith(f"/{text}") for path in source_paths())] == []
    scripts = re.findall(r"python -m (benchmarks(?:\.[a-z_]+)+)", page.read_text(encoding="utf-8"))
    assert [script for script in scripts if importlib.util.find_spec(script) is None] == []


@pytest.mark.parametrize("name", [name for name in synwmd_core.__all__ if name.islower()])
def test_a_public_functions_docstring_explains_every_parameter(name):
    function = getattr(synwmd_core, name)
    arguments = inspect.getdoc(function).partition("\nArgs:\n")[2].partition("\n\n")[0]
    explained = re.findall(r"^    \**(\w+): \S", arguments, re.MULTILINE)
    assert explained == list(inspect.signature(function).parameters)
