"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

from benchmarks.quality.writing import with_tables
from synwmd_core.datasets.evaluation.quality_tables import read_quality
from synwmd_core.support.paths import app_root

ROOT = app_root()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
README = PAGES[0].read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.release
def test_the_readmes_commands_run(cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "assets" / "samples", tmp_path / "assets" / "samples")
    monkeypatch.chdir(tmp_path)
    commands = [line for block in blocks(README, "sh") for line in block.splitlines() if line.startswith("synwmd ")]
    assert len(commands) >= 4
    for command in commands:
        words = shlex.split(command, comments=True)[1:]
        status, out, errors = cli(*words)
        assert status == 0, errors
        assert out or (tmp_path / words[-1]).stat().st_size


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_those_of_the_results_file(page):
    text = page.read_text(encoding="utf-8")
    assert with_tables(text, read_quality()) == text


def test_the_readmes_other_figures_are_those_of_the_results_file():
    assert all(f"{mean:.2f}" in README for _, mean in read_quality()["six-sets"].rows)


def test_the_readmes_output_is_what_the_command_prints(cli, large_model):
    (block,) = blocks(README, "console")
    command, *shown = block.splitlines()
    assert cli(*shlex.split(command)[2:])[1].splitlines()[: len(shown)] == shown


@pytest.mark.parametrize(
    "code", [code for page in PAGES for code in blocks(page.read_text(encoding="utf-8"), "python")]
)
def test_python_examples_run(code, capsys):
    exec(code, {"__name__": "__main__"})
    assert re.search(r"\d\.\d", capsys.readouterr().out)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
