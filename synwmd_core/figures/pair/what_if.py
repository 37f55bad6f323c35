"""The views of "what if": each word's effect, and a pinned result against the present one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from synwmd_core.figures.chart import Chart
from synwmd_core.figures.markup import Card
from synwmd_core.figures.pair.bars import word_bars
from synwmd_core.figures.pair.words import sides
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.narration import listed, quote
from synwmd_core.pairs.scoring.what_if import Changes, Omission, changes_between

_MAX_LISTED = 5


def signed(value: float, digits: int) -> str:
    return f"{round(value, digits) + 0.0:+.{digits}f}".replace("-", "−")


def omission_charts(explanation: Explanation, omissions: Sequence[Omission], chosen: str = "") -> list[Chart]:
    rated = explanation.rated is not None
    values = [
        {item.word: (item.rating_change or 0.0) if rated else item.change for item in omissions if item.side == side}
        for side in "ab"
    ]
    measure = "Change of rating, in points out of 5" if rated else "Change of similarity, from 0 to 1"
    charts = word_bars("left-out", measure, sides(explanation, chosen), values, "+.2f" if rated else "+.3f")
    return [replace(chart, title=f"{chart.title}: {measure.lower()}") for chart in charts]


def change_cards(before: Explanation, after: Explanation) -> list[Card]:
    changes = changes_between(before, after)
    rating = "" if before.rating is None else f", rated {before.rating:.1f}"
    pinned = Card(
        f"Pinned: {METHODS[before.method].title}{rating}",
        f"{before.similarity:.3f}",
        f"A: {before.a.text}\nB: {before.b.text}",
    )
    rating = "" if changes.rating is None else f", rating {signed(changes.rating, 1)}"
    note = "\n".join(_differences(changes, before, after)) or "Edit a sentence or a setting, and the change shows here."
    lines = [(change.reason, signed(change.before - change.after, 2)) for change in changes.charges[:_MAX_LISTED]]
    if lines and changes.rating is not None:
        lines.append(("Rating, with all other charges", signed(changes.rating, 2)))
    if before.meaning and after.meaning:
        pinned = replace(pinned, note=f"{pinned.note}\n{before.meaning.headline}.")
        is_new = before.meaning.relation != after.meaning.relation
        note = f"{'Now' if is_new else 'As before'}: {after.meaning.headline}.\n{note}"
    return [pinned, Card(f"Change since then{rating}", signed(changes.similarity, 3), note, lines, leading=True)]


def _differences(changes: Changes, before: Explanation, after: Explanation) -> Iterator[str]:
    for edit in changes.edits[:_MAX_LISTED]:
        old, new = f"“{edit.before_text}”", f"“{edit.after_text}”"
        what = (
            f"{old} became {new}" if edit.before and edit.after else f"{new} added" if edit.after else f"{old} removed"
        )
        yield f"In {edit.side.upper()}: {what}."
    if more := changes.edits[_MAX_LISTED:]:
        yield f"Further edits: {len(more)}."
    for side, word in changes.heads:
        yield f"In {side.upper()}: {quote(getattr(after, side), word)} has another head."
    for name, old_value, new_value in changes.settings:
        yield f"{name}: {old_value} became {new_value}."
    for label, links, explanation in (
        ("Links lost", changes.links_lost, before),
        ("New links", changes.links_gained, after),
    ):
        if named := [f"{quote(explanation.a, i)} ↔ {quote(explanation.b, j)}" for i, j in links[:_MAX_LISTED]]:
            yield f"{label}: {listed([*named, 'more'] if links[_MAX_LISTED:] else named)}."
    yield from (f"No longer: {notice.message}" for notice in changes.notices_gone)
