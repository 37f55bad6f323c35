"""synwmd tune: the parameters that suit the user's own labelled pairs."""

import argparse
import json
import random
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_setting, add_settings, all_settings_but, settings_from
from synwmd_core.errors import InputError
from synwmd_core.settings import PARAMETERS, Settings, write_settings

if TYPE_CHECKING:
    from synwmd_core.datasets.evaluation.tuning import Grid, TuningPair
    from synwmd_core.pairs.scoring.scorer import Scorer

SCHEMA = 1
_MAX_PAIRS = 10_000
_DEFAULTS = Settings(method="hybrid")


class _RatedPair(NamedTuple):
    a: str
    b: str
    gold: float

    @property
    def texts(self) -> frozenset[str]:
        """Equal for a pair and its mirror image."""
        return frozenset((self.a, self.b))


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "tune",
        summary="find the parameters that suit your labelled pairs best",
        operands="FILE [options]",
        description="Try a grid of a method's parameters on your labelled pairs, and save the best.",
        examples={
            "Tune the hybrid method, for use with --settings best.json": "synwmd tune pairs.csv --out best.json",
            "Tune SynWMD, with your own values for one parameter": (
                "synwmd tune pairs.csv --method synwmd --grid subtree-weight=0,1,2"
            ),
        },
    )
    pairs = parser.add_argument_group("what to tune")
    reads(pairs, "file", metavar="FILE", type=Path, help="A file of pairs, each with a rating or a yes-or-no label.")
    pairs.add_argument(
        "--gold",
        metavar="NAME",
        help="Take the ratings or labels from this column, given by name or by number from 1.",
    )
    reads(
        pairs,
        "--test",
        metavar="FILE",
        type=Path,
        help="Test the result on the pairs in this file. Default: 30%% of FILE, which then take no part in tuning.",
    )
    add_setting(pairs, "method", _DEFAULTS)
    pairs.add_argument(
        "--grid",
        metavar="NAME=V,V",
        action="append",
        default=[],
        help="Try these values for a parameter, such as kappa=0,0.1,1. Repeat it for other parameters.",
    )

    output = parser.add_argument_group("output")
    writes(
        output,
        "--out",
        files=lambda out: [out, _flow_copy(out)],
        default=Path("synwmd-settings.json"),
        help="Write the best settings to this file. Default: %(default)s.",
    )
    output.add_argument("--json", action="store_true", help="Print the result as JSON.")
    file_options.add_layout(parser, pairs=True)
    add_settings(parser, only=all_settings_but("method"))
    parser.set_defaults(run=run)


def _flow_copy(out: Path) -> Path:
    return out.parent / f"{out.stem}.flow.json.gz"


def _grid(entries: list[str]) -> "Grid":
    by_name = PARAMETERS | {parameter.symbol: parameter for parameter in PARAMETERS.values() if parameter.symbol}
    grid = {}
    for entry in entries:
        name, _, values = entry.partition("=")
        parameter = by_name.get(name.replace("-", "_"))
        if parameter is None or not values:
            raise InputError(f"--grid {entry} is not understood. Write it like this: --grid kappa=0,0.1,1")
        grid[parameter.name] = [parameter.read(value) for value in values.split(",")]
    return grid


def _rated(path: Path, arguments: argparse.Namespace) -> list[_RatedPair]:
    from synwmd_core.datasets.evaluation.rated_pairs import with_gold
    from synwmd_core.tables.cells import LeftOut

    sheet = file_options.sheet_in(path, [arguments.file, arguments.test or arguments.file], arguments.sheet)
    file = file_options.pairs_in(path, arguments, sheet)
    file.require_gold()
    left_out = LeftOut()
    usable = [_RatedPair(pair.a, pair.b, gold) for pair, gold in with_gold(file, left_out, "It has no gold value.")]
    file_options.warn([*file.notes, *left_out.notes(path.name)])
    if not usable:
        raise InputError(f"{path.name} has no usable pair. Each row needs two sentences and a rating or label.")
    if len(usable) > _MAX_PAIRS:
        file_options.warn([f"{path.name} has {len(usable):,} pairs; a random {_MAX_PAIRS:,} of them are used."])
        return random.Random(0).sample(usable, _MAX_PAIRS)
    return usable


def _examples(
    settings: Settings, arguments: argparse.Namespace
) -> tuple["Scorer", list["TuningPair"], list["TuningPair"]]:
    """The scorer to start from, the pairs to tune on, and the pairs to test the result on."""
    from synwmd_core.datasets.batch.corpus import analysed_dataset
    from synwmd_core.datasets.evaluation.tuning import TuningPair, hold_out

    own = _rated(arguments.file, arguments)
    test = _rated(arguments.test, arguments) if arguments.test else []
    known = {pair.texts for pair in own}
    unseen = [pair for pair in test if pair.texts not in known]
    if test and not unseen:
        raise InputError("Every pair of --test is also a tuning pair. Give other pairs, or leave --test out.")
    if len(unseen) < len(test):
        file_options.warn(
            [f"Pairs of --test that are also tuning pairs, and so are left out: {len(test) - len(unseen):,}."]
        )
    pairs = own + unseen
    texts = [text for pair in pairs for text in (pair.a, pair.b)]
    scorer, sentences = analysed_dataset(settings, texts, arguments.file.name)
    examples = [TuningPair(a, b, pair.gold) for a, b, pair in zip(sentences[::2], sentences[1::2], pairs, strict=True)]
    if test:
        return scorer, examples[: len(own)], examples[len(own) :]
    tuning, held_out = hold_out(examples)
    return scorer, tuning, held_out


def run(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments, _DEFAULTS)
    chosen = _grid(arguments.grid)
    from synwmd_core.datasets.evaluation.tuning import grid_for, tune

    grid = grid_for(settings.method, chosen)
    start, tuning, held_out = _examples(settings, arguments)
    result = tune(start, tuning, held_out, grid)
    best = result.scorer.settings
    report: dict[str, Any] = {
        "measure": result.measure,
        "tuning_pairs": len(tuning),
        "held_out_pairs": len(held_out),
        "tried": result.tried,
        "on_tuning_pairs": result.on_tuning_pairs,
        "held_out_before": result.before,
        "held_out_after": result.after,
    }
    _keep_fitted(result.scorer, arguments.out)
    write_settings(best, arguments.out, {"tuned_on": arguments.file.name, **report})
    if arguments.json:
        print(json.dumps({"schema": SCHEMA} | report | {"settings": best.to_dict()}, ensure_ascii=False))
        return
    before, after = ("undefined" if value is None else f"{value:.3f}" for value in (result.before, result.after))
    values = {name: getattr(best, name) for name in (*grid, "threshold")}
    print(f"Tried {result.tried} settings of {best.method} on {len(tuning):,} pairs.")
    print("Best:", ", ".join(f"{name} = {value:.4g}" for name, value in values.items() if value is not None))
    print(f"{result.measure.capitalize()} on {len(held_out):,} held-out pairs: {before} before, {after} after.")
    if (result.after or 0) <= (result.before or 0):
        print("Tuning did not help on the held-out pairs, so the settings that you started with may serve as well.")
    print(f"Saved. Use it with --settings {arguments.out}, or load it in the app's sidebar.")


def _keep_fitted(scorer: "Scorer", out: Path) -> None:
    """The settings name their table and whitening by id, so these must outlast this process."""
    from synwmd_core.pairs.methods.flow_files import write_flow_table
    from synwmd_core.pairs.scoring.scorer import DEFAULT_FLOW_TABLE, flow_tables, whitenings

    if scorer.table.id != flow_tables.shipped(DEFAULT_FLOW_TABLE).id:
        flow_tables.keep(scorer.table)
        copy = _flow_copy(out)
        write_flow_table(scorer.table, copy)
        file_options.warn([f"These settings use a flow table of their own. On another machine, add --flow {copy}"])
    if scorer.whitening:
        whitenings.keep(scorer.whitening)
