"""synwmd compare: the score of two sentences, and its reasons."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli.file_arguments import writes
from synwmd_core.cli.file_options import add_encoding
from synwmd_core.cli.meaning_options import add_meaning, meaning_from
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_settings, settings_from
from synwmd_core.errors import InputError
from synwmd_core.support.atomic import replacing
from synwmd_core.text.limits import check_pair

if TYPE_CHECKING:
    from synwmd_core.pairs.explanation import Explanation, Meaning

_LINES = 5
_FIGURE_FORMATS = ("svg", "pdf", "png")


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "compare",
        summary="explain why two sentences are similar, and check their meaning",
        operands="A B [options]",
        description="Score two sentences, and explain the score word by word.",
        examples={
            "See the score and its reasons": 'synwmd compare "The cat sleeps." "A kitten is napping."',
            "Also check whether the meaning differs": (
                'synwmd compare "Rent is due monthly." "Rent is due weekly." --meaning'
            ),
        },
    )
    texts = parser.add_argument_group("what to compare")
    texts.add_argument("first", metavar="A", help="The first sentence.")
    texts.add_argument("second", metavar="B", help="The second sentence.")

    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="Print the whole explanation as JSON.")
    writes(output, "--html", help="Also write a report with every chart to this file.")
    writes(
        output,
        "--figures",
        files=_figure_files,
        metavar="FOLDER",
        help="Also save every chart in this folder, each with its title and legend. It needs the extra figures.",
    )
    output.add_argument("--figure-format", choices=_FIGURE_FORMATS, help="Save them in this format. Default: svg.")
    writes(output, "--conllu", help="Also write both sentences' dependency trees to this file, as CoNLL-U.")

    add_meaning(parser, "Also check whether the meaning differs, and in which words.")

    reading = parser.add_argument_group("reading files")
    reading.add_argument(
        "--parses",
        action="store_true",
        help="Read A and B as the names of CoNLL-U files, and compare the first sentence of each with its given tree.",
    )
    add_encoding(reading)
    add_settings(parser)
    parser.set_defaults(run=run)


def _figure_files(folder: Path) -> Iterator[Path]:
    """What saving figures there could write over. Missing folders above it are made, and so hold nothing."""
    if folder.is_dir():
        yield from (path for form in _FIGURE_FORMATS for path in folder.glob(f"*.{form}"))
    elif folder.resolve().parent.is_dir():
        yield folder


def run(arguments: argparse.Namespace) -> None:
    texts = [arguments.first, arguments.second]
    if arguments.parses:
        from synwmd_core.datasets.files.parses import first_parse

        texts = [first_parse(Path(name), arguments.encoding) for name in texts]
    else:
        check_pair(*texts)
    settings = settings_from(arguments)
    meaning = meaning_from(arguments)
    figure_format = arguments.figure_format or "svg"
    if arguments.figures:
        from synwmd_core.figures.saving import check_can_save

        check_can_save(arguments.figures, figure_format)
    elif arguments.figure_format:
        raise InputError("--figure-format needs a folder for the figures. Add --figures FOLDER.")
    from synwmd_core.pairs.scoring.comparison import compare_pair
    from synwmd_core.pairs.scoring.scorer import Scorer
    from synwmd_core.text.conllu import to_conllu

    comparison = compare_pair(Scorer(settings), texts[0], texts[1])
    if meaning:
        comparison = comparison.with_meaning(meaning)
    explanation = replace(comparison.main, notices=(*comparison.scorer.setting_notices(), *comparison.main.notices))
    if arguments.html:
        from synwmd_core.figures.pair.steps import pair_report

        _write(arguments.html, pair_report(comparison, meaning))
    if arguments.figures:
        from synwmd_core.figures.saved_figures import pair_figures
        from synwmd_core.figures.saving import save_figures

        saved = save_figures(pair_figures(comparison), arguments.figures, figure_format)
        print(f"Saved {len(saved)} figures in {arguments.figures}", file=sys.stderr)
    if arguments.conllu:
        _write(arguments.conllu, to_conllu({"a": explanation.a, "b": explanation.b}))
    # The check says what the score's own warnings about words would, and better.
    for notice in explanation.notices:
        if notice.kind == "input" or not meaning:
            print(f"warning: {notice.message}", file=sys.stderr)
    if arguments.json:
        print(json.dumps(explanation.to_dict(), ensure_ascii=False))
    else:
        print("\n".join(_summary(explanation)))


def _write(path: Path, content: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(content, encoding="utf-8", newline="\n")


def _meaning_lines(meaning: "Meaning") -> Iterator[str]:
    yield f"{meaning.headline} (chance of the same meaning: {meaning.chance_in_words})"
    yield from (f"  {change.reason}" for change in meaning.material)
    yield from (f"  {line}" for line in (meaning.rewordings, meaning.note) if line)
    yield ""


def _word_lines(explanation: "Explanation") -> Iterator[str]:
    """For a method without a plan or pairs: the largest terms of its sum, and each sentence's largest shares."""
    match = explanation.match
    a, b = explanation.a.tokens, explanation.b.tokens
    if match.terms:
        yield "\nThe word pairs that add most"
        terms = [(term, i, j) for i, row in enumerate(match.terms) for j, term in enumerate(row)]
        for term, i, j in sorted(terms, reverse=True)[:_LINES]:
            yield f"  {term:6.3f}  {a[i].text} ↔ {b[j].text}"
    for label, tokens, values in (("A", a, match.a), ("B", b, match.b)):
        yield f"\nThe words of {label} that add most"
        for word in sorted(values.words, key=values.share_of, reverse=True)[:_LINES]:
            yield f"  {values.share_of(word):6.3f}  {tokens[word].text}"


def _summary(explanation: "Explanation") -> Iterator[str]:
    from synwmd_core.figures.pair.formulas import working
    from synwmd_core.pairs.methods.registry import METHODS
    from synwmd_core.pairs.scoring.narration import difference_in_words, why

    match = explanation.match
    a, b = explanation.a.tokens, explanation.b.tokens
    if explanation.meaning:
        yield from _meaning_lines(explanation.meaning)
    yield f"{METHODS[explanation.method].title} similarity: {explanation.similarity:.3f}"
    if rated := explanation.rated:
        interval = f"80%: {rated.low:.1f} to {rated.high:.1f}"
        yield f"Expected human rating: {rated.value:.1f} of 5, {rated.label} ({interval})"
    else:
        yield "No rating: these settings were not calibrated."
    yield why(explanation)
    if match.charges:
        yield "\nCharges"
        yield from (f"  −{charge.points:.2f}  {charge.reason}" for charge in match.charges)
    elif match.gap:
        estimate = "" if match.gap.is_exact else f" (an estimate, from {match.gap.passes} passes)"
        yield f"\nWhat each difference costs{estimate}"
        for own in match.gap.shares:
            yield f"  {own.share:6.3f}  ".replace("-", "−") + difference_in_words(explanation, own)
    elif match.transport and match.transport.corrected and not match.discount:
        yield "\nWhat adds most distance"
        for flow in sorted(match.transport.plan, key=lambda flow: -flow.paid)[:_LINES]:
            yield f"  {flow.paid:6.3f}  {a[flow.a].text} → {b[flow.b].text} ({flow.mass:.0%} of the meaning)"
    elif match.pairs and not match.discount:
        yield "\nThe weakest pairs"
        for pair in sorted(match.pairs, key=lambda pair: pair.similarity * pair.discount)[:_LINES]:
            yield f"  {pair.similarity:6.3f}  {a[pair.a].text} ↔ {b[pair.b].text} (places moved: {pair.places})"
    elif not (match.transport or match.pairs or match.charges is not None):
        yield from _word_lines(explanation)
    yield "\nThe sum"
    yield from (f"  {number:>6}  {text}" for text, number in working(explanation))
