"""What an edit, a swap or a deletion does to a view: which corrections, chosen word and settings it keeps."""

from collections.abc import Collection
from dataclasses import replace

from synwmd_core.pairs.explanation import Correction
from synwmd_core.pairs.scoring.corrections import carried_over, words_kept
from synwmd_core.pairs.scoring.given_parses import given_parses
from synwmd_core.pairs.scoring.glossaries import glossaries
from synwmd_core.pairs.scoring.readiness import missing_models
from synwmd_core.serving import kept_work
from synwmd_core.serving.permalinks import View
from synwmd_core.text.languages.registry import languages_of
from synwmd_core.text.limits import MAX_TOKENS

_OTHER_SIDE = {"a": "b", "b": "a"}


def with_pair(view: View, a: str, b: str) -> View:
    """Corrections and the chosen word stay with their words, as far as the edit left those in place."""
    new_places = _new_places(view, a, b)
    side, place = view.word[:1], view.word[1:]
    word = ""
    if place.isdecimal() and int(place) in new_places.get(side, {}):
        word = f"{side}{new_places[side][int(place)]}"
    keeps_a_text = not {a, b}.isdisjoint((view.a, view.b))
    return replace(
        view,
        a=a,
        b=b,
        heads=carried_over(view.heads, new_places),
        word=word,
        tries_words=view.tries_words and (a, b) == (view.a, view.b),
        origin=view.origin if keeps_a_text else "",
    )


def _new_places(view: View, a: str, b: str) -> dict[str, dict[int, int]]:
    """For each side, the new place of each token that the edit kept. It parses only if something depends on that."""
    places: dict[str, dict[int, int]] = {"a": {}, "b": {}}
    if not (view.heads or view.word) or missing_models(view.settings):
        return places
    for side, before, after, language in zip("ab", (view.a, view.b), (a, b), languages_of(view.settings), strict=True):
        if before == after:
            places[side] = {token: token for token in range(MAX_TOKENS)}
        # An uploaded parse has tokens of its own, and ends with its text.
        elif not view.parses:
            places[side] = words_kept(before, after, language)
    return places


def swapped(view: View) -> View:
    """A and B change places, with their corrections and the chosen word. The settings stay as they are."""
    heads = tuple(Correction(_OTHER_SIDE[side], word, head) for side, word, head in view.heads)
    side, place = view.word[:1], view.word[1:]
    return replace(view, a=view.b, b=view.a, heads=heads, word=_OTHER_SIDE.get(side, "") + place)


def without_deleted(view: View, gone: Collection[str], opening: View) -> View:
    """The view without what was deleted. A pair from work at an address in ``gone`` gives way to ``opening``'s."""
    if view.origin in gone:
        view = View(opening.a, opening.b, view.settings, glossary=view.glossary, pinned=view.pinned)
    pinned = None
    if view.pinned and view.pinned.origin not in gone:
        pinned = without_deleted(view.pinned, gone, opening)
    return replace(
        view,
        settings=view.settings.updated(dict.fromkeys(kept_work.settings_without_a_file(view.settings), "default")),
        glossary=view.glossary if view.glossary and glossaries.has(view.glossary) else "",
        parses=tuple(filter(given_parses.has, view.parses)),
        pinned=pinned,
    )
