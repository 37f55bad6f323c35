"""No command writes over what it reads."""

import argparse
import os
import subprocess
import sys
from itertools import combinations, product
from pathlib import Path

import pytest

from synwmd_core.annotation.storage.folder import projects_dir
from synwmd_core.cli.file_arguments import check_files
from synwmd_core.cli.main import build_parser
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings, write_settings
from synwmd_core.support.paths import data_dir

PARSER = build_parser()


def commands(parser, words=()):
    yield words, parser
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from commands(command, (*words, name))


COMMANDS = {" ".join(words): parser for words, parser in commands(PARSER)}


def declared(parser):
    return {argument.dest: argument for argument in parser.get_default("file_arguments") or ()}


def outputs(parser):
    return [x for x in parser._actions if x.dest in declared(parser) and declared(parser)[x.dest].is_written]


def could_name_a_file(action):
    """Whatever takes free text."""
    return action.nargs not in (0, argparse.PARSER) and not action.choices and not _is_number(action)


def _is_number(action):
    return action.type in (int, float) or action.dest == "fail_under"


def command_line(name, given):
    """With ``given`` values by action, and something harmless for the others that are needed."""
    words = name.split()
    for action in COMMANDS[name]._actions:
        if action in given or action.required:
            count = action.nargs if isinstance(action.nargs, int) else 1
            words += [*action.option_strings[:1], *[given.get(action, f"{action.dest}.txt")] * count]
    return words


def check(*words):
    check_files(PARSER.parse_args([str(word) for word in words]))


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def names_of_one_file():
    """It is a settings file, since that is the only input that the check opens."""
    write_settings(Settings(), path := Path("input.json"))
    Path("symbolic.json").symlink_to(path)
    Path("hard.json").hardlink_to(path)
    Path("here").symlink_to(".")
    return ["input.json", str(path.resolve()), "symbolic.json", "hard.json", "here/input.json", "no/../input.json"]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_argument_that_names_a_file_says_whether_it_is_written(name):
    for action in COMMANDS[name]._actions:
        says_so = any(word in str(action.metavar) for word in ("FILE", "FOLDER", "PATH", "DIR"))
        if action.type is Path or says_so:
            assert action.dest in declared(COMMANDS[name])
        if action.dest == "out" or (could_name_a_file(action) and "write" in (action.help or "")):
            assert action in outputs(COMMANDS[name])


def test_a_path_that_does_not_say_so_stops_its_command():
    with pytest.raises(TypeError, match="reads"):
        check_files(argparse.Namespace(file_arguments=(), figures=Path("figures")))


@pytest.mark.parametrize("name", [name for name, parser in COMMANDS.items() if outputs(parser)])
def test_no_output_is_any_other_argument_by_any_name(name, names_of_one_file):
    written = outputs(COMMANDS[name])
    # A model is a folder, which the next test has.
    read = [x for x in COMMANDS[name]._actions if could_name_a_file(x) and x.dest != "inference_model"]
    for output, other in product(written, (x for x in read if x not in written)):
        check(*command_line(name, {other: "input.json", output: "new.json"}))
        for first, second in product(names_of_one_file, repeat=2):
            if "input.json" in (first, second) and not first.startswith("no/"):
                with pytest.raises(InputError, match="would overwrite an input"):
                    check(*command_line(name, {other: first, output: second}))
    for one, other in combinations(written, 2):
        for first, second in (("new.json", "here/new.json"), ("input.json", "hard.json")):
            with pytest.raises(InputError, match="would both write"):
                check(*command_line(name, {one: first, other: second}))


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("score sts", "sts/STS.input.news.txt"),
        ("flow a.txt sts", "sts/STS.gs.news.txt"),
        ("score sts/STS.input.news.txt", "sts/STS.gs.news.txt"),
        ("score sts/STS.gs.news.txt", "sts/STS.input.news.txt"),
        ("score a.csv --inference-model model", "model/onnx/labels.txt"),
        ("score a.csv --embedding hf:model", "model/onnx/labels.txt"),
        ("score a.csv --embedding ~/vectors.txt", "vectors.txt"),
        ("score a.csv --settings settings.json", "vectors.txt"),
        ("score a.csv --flow 0123456789abcdef", "user-data/flow-tables/0123456789abcdef"),
        ("project export team", "user-data/projects/team.sqlite"),
        ("calibrate team --meaning", "user-data/projects/team.sqlite"),
    ],
)
def test_an_input_that_is_not_spelt_out_is_safe_too(cli, tmp_path, monkeypatch, words, target):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert projects_dir().parent == data_dir() == tmp_path / "user-data"
    write_settings(Settings(embedding="vectors.txt"), Path("settings.json"))
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    Path(target).write_text("mine")
    status, _, errors = cli(*words.split(), "--out", target)
    assert status == 2 and "would overwrite an input" in errors
    assert Path(target).read_text() == "mine"


def test_what_tune_writes_without_being_told_counts():
    write_settings(Settings(), Path("synwmd-settings.json"))
    Path("best.flow.json.gz").touch()
    for words in ("--settings synwmd-settings.json", "--flow best.flow.json.gz --out best.json"):
        with pytest.raises(InputError, match="would overwrite an input"):
            check("tune", "pairs.csv", *words.split())


def test_earlier_results_can_be_replaced():
    for folder in ("de", "bert"):
        Path(folder).mkdir()
        Path(folder, "scored.csv").touch()
        check("score", "pairs.csv", "--language", "de", "--embedding", "bert", "--out", f"{folder}/scored.csv")
    os.mkfifo("pipe")
    check("compare", "A cat", "A dog", "--html", "pipe", "--conllu", "pipe")


@pytest.mark.parametrize(
    ("words", "stream", "mode"), [(["-", "--out", "pairs.csv"], "stdin", "r"), (["pairs.csv"], "stdout", "a")]
)
def test_a_redirected_stream_counts(words, stream, mode):
    (path := Path("pairs.csv")).write_text(content := "sentence1,sentence2\nA cat,A dog\n")
    with path.open(mode) as file:
        command = [sys.executable, "-m", "synwmd_core", "score", *words]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **{stream: file})
    assert done.returncode == 2 and "an input" in done.stderr
    assert path.read_text() == content
