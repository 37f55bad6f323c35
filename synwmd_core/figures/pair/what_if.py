"""The views of "what if": each word's effect, a pinned result against the present one, and a corrected tree."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from synwmd_core.figures.chart import Chart, signed
from synwmd_core.figures.markup import Card
from synwmd_core.figures.pair.bars import word_bars
from synwmd_core.figures.pair.setting_words import change_of_setting
from synwmd_core.figures.pair.words import sides
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.narration import listed, quote
from synwmd_core.pairs.scoring.what_if import Changes, Omission, changes_between

_MAX_LISTED = 5


def omission_charts(explanation: Explanation, omissions: Sequence[Omission], chosen: str = "") -> list[Chart]:
    values: dict[str, dict[int, float]] = {"a": {}, "b": {}}
    if explanation.rated is None:
        measure, number_format = "Change of similarity, from 0 to 1", "+.3f"
        for omission in omissions:
            values[omission.side][omission.word] = omission.change
    else:
        measure, number_format = "Change of rating, in points out of 5", "+.2f"
        for omission in omissions:
            values[omission.side][omission.word] = omission.rating_change or 0.0
    both = sides(explanation, chosen)
    charts = word_bars("left-out", measure, both, [values["a"], values["b"]], number_format=number_format)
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
    return [
        pinned,
        Card(f"Change since then{rating}", signed(changes.similarity, 3), note=note, lines=lines, leading=True),
    ]


def _differences(changes: Changes, before: Explanation, after: Explanation) -> Iterator[str]:
    for edit in changes.edits[:_MAX_LISTED]:
        old, new = f"“{edit.before_text}”", f"“{edit.after_text}”"
        if edit.before and edit.after:
            what = f"{old} became {new}"
        elif edit.after:
            what = f"{new} added"
        else:
            what = f"{old} removed"
        yield f"In {edit.side.upper()}: {what}."
    if more := changes.edits[_MAX_LISTED:]:
        yield f"Further edits: {len(more)}."
    for side, word in changes.heads:
        yield f"In {side.upper()}: {quote(getattr(after, side), word)} has another head."
    for name, old_value, new_value in changes.settings:
        yield change_of_setting(name, old_value, new_value)
    for label, links, explanation in (
        ("Links lost", changes.links_lost, before),
        ("New links", changes.links_gained, after),
    ):
        named = [f"{quote(explanation.a, in_a)} ↔ {quote(explanation.b, in_b)}" for in_a, in_b in links[:_MAX_LISTED]]
        if len(links) > _MAX_LISTED:
            named.append("more")
        if named:
            yield f"{label}: {listed(named)}."
    yield from (f"No longer: {notice.message}" for notice in changes.notices_gone)


def effect_of_corrections(corrected: Explanation, uncorrected: Explanation) -> str:
    """Says how far the reader's corrections of the trees moved the score, or why they could not."""
    if abs(uncorrected.similarity - corrected.similarity) > 1e-9:
        return (
            f"With your corrections the similarity is {corrected.similarity:.3f}; it was {uncorrected.similarity:.3f}."
        )
    entry = METHODS[corrected.method]
    if entry.is_rating:
        why = "the itemised method uses trees only for links and roles, and those are as before"
    elif not entry.has_subtrees:
        why = f"{entry.title} does not use the trees of the pair. SynWMD does"
    elif corrected.settings.distance_context == "ngrams" or not corrected.settings.subtree_weight:
        why = "with these settings, subtrees are no part of the cost"
    else:
        why = "the subtrees of the words that take part cost what they did"
    return f"Your corrections cannot move this score: {why}."
