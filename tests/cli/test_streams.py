"""What a terminal is shown, and the status of a command whose reader leaves."""

import io
import json
import os
import sys

import pytest

from synwmd_core.cli.commands import compare as compare_command
from synwmd_core.cli.main import main
from synwmd_core.datasets.batch import pairs as batch_pairs
from synwmd_core.support import progress

STEERING = "\x1b[8m\x1b]0;title\x07\x9b2J\x08\u202e"
SPELT_OUT = r"\u001b[8m\u001b]0;title\u0007\u009b2J\u0008\u202e"
TEXT = f"The bus {STEERING} is late."


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def run_on(output, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", output)
        patch.setattr(sys, "stderr", output)
        try:
            return main(list(map(str, arguments)))
        except SystemExit as stop:
            return stop.code


def on_a_terminal(*arguments):
    screen = io.TextIOWrapper(Terminal())
    return run_on(screen, *arguments), screen.buffer.getvalue().decode()


@pytest.fixture
def unread_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        yield pipe


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.jsonl").write_text(json.dumps({"a": TEXT, "b": "The bus\ris slow."}))
    (tmp_path / "a.txt").write_text("The fee is 5 euros.")
    (tmp_path / "b.txt").write_text("The fee is \x1b[8m 50 euros.")


@pytest.mark.parametrize(
    "arguments",
    [
        ["score", "pairs.jsonl"],
        ["search", "A late bus", "pairs.jsonl", "--no-index"],
        ["compare", TEXT, "A bus is due.", "--json"],
        ["score", f"{STEERING}.csv"],
        ["score", "pairs.jsonl", f"--{STEERING}"],
    ],
    ids=["score", "search", "json", "a file's name", "an unknown flag"],
)
def test_a_terminal_is_shown_control_characters_as_text(files, arguments):
    shown = on_a_terminal(*arguments)[1]
    assert SPELT_OUT in shown.replace(r"\b", r"\u0008")
    assert shown.replace("\n", "").isprintable()


def test_an_export_that_is_written_as_bytes_is_covered(files):
    assert on_a_terminal("project", "create", "p.sqlite", "pairs.jsonl")[0] == 0
    shown = on_a_terminal("project", "export", "p.sqlite")[1]
    assert r"\u009b2J" in shown and shown.replace("\n", "").isprintable()


def test_a_pipe_keeps_the_data(files, cli):
    assert TEXT in cli("score", "pairs.jsonl")[1]


def test_our_own_colours_pass_and_a_documents_do_not(files):
    shown = on_a_terminal("diff", "a.txt", "b.txt", "--color", "always")[1]
    assert "\x1b[1m" in shown and "\x1b[8m" not in shown


def test_a_progress_bar_still_redraws_and_a_traceback_is_text(monkeypatch):
    def fail(_):
        with progress.task("Downloading", 10) as advance:
            advance(10)
        raise KeyError(STEERING) from ValueError(STEERING)

    monkeypatch.setattr(compare_command, "run", fail)
    status, shown = on_a_terminal("compare", "a", "b")
    assert status == 70 and shown.startswith("\rDownloading") and SPELT_OUT in shown and "\x1b" not in shown


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["diff", "a.txt", "b.txt", "--exit-code"], 1),
        (["diff", "a.txt", "b.txt", "--exit-code", "--json"], 1),
        (["diff", "a.txt", "a.txt", "--exit-code"], 0),
        (["score", "missing.csv"], 2),
        (["--help"], 0),
    ],
)
def test_a_closed_pipe_changes_no_status(files, unread_pipe, arguments, status):
    unread_pipe.reconfigure(line_buffering=True)
    assert run_on(unread_pipe, *arguments) == status


def test_an_unread_warning_does_not_lose_the_output(tmp_path, unread_pipe):
    (tmp_path / "in.csv").write_text("A title\n\nsentence1,sentence2\nWe go,We leave\n")
    unread_pipe.reconfigure(line_buffering=True)
    assert run_on(unread_pipe, "score", tmp_path / "in.csv", "--out", tmp_path / "out.csv") == 0
    assert "We go,We leave,0." in (tmp_path / "out.csv").read_text()


def test_scoring_stops_when_nobody_reads(tmp_path, unread_pipe, monkeypatch):
    (tmp_path / "in.csv").write_text("sentence1,sentence2\n" + "We go,We leave\n" * 2000)
    scored = []
    monkeypatch.setattr(batch_pairs, "score_prepared", lambda *_: scored.append(1) or batch_pairs.PairScore(0.5))
    assert run_on(unread_pipe, "score", tmp_path / "in.csv") == 0
    assert 0 < len(scored) < 2000
