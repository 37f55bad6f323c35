"""The pair and the settings that all pages share, and the ways in which a visitor changes them."""

from dataclasses import replace
from urllib.parse import urlencode

from pages.parts import boxes, show, visit
from synwmd_core.pairs.explanation import Correction
from synwmd_core.pairs.scoring.corrections import carried_over, words_kept
from synwmd_core.pairs.scoring.readiness import missing_models
from synwmd_core.serving.permalinks import TABLE_SETTINGS, View, WayBack, write_link
from synwmd_core.settings import PARAMETERS, Settings
from synwmd_core.text.languages.registry import language_setting, languages_of
from synwmd_core.text.limits import MAX_TOKENS

PAIR_BOXES = ("pair-a", "pair-b")
GLOSSARY_BOX = "glossary"
BOXES_OF_WORK: dict[str, tuple[str, ...]] = {
    "documents": ("document-a", "document-b", "question"),
    "dataset": ("dataset-containing", "dataset-query"),
}
"""The boxes that are emptied when the work of a page is deleted."""
_OTHER_SIDE = {"a": "b", "b": "a", "": ""}

fitted_on_dataset = visit.Scratch[dict[str, str]]("fitted")
"""The ids of what was fitted on the last file that was scored, by the name of their setting."""


def view() -> View:
    return visit.current().view


def set_view(new: View) -> None:
    if (new.a, new.b) != (view().a, view().b):
        visit.set_place("tour", {})
    visit.current().view = new


def change(**fields: object) -> None:
    set_view(replace(view(), **fields))  # type: ignore[arg-type]


def settings() -> Settings:
    return view().settings


def settings_as_fitted(otherwise: str = "dataset") -> Settings:
    """In place of "dataset", the id of what was fitted on the last file that was scored."""
    fitted = fitted_on_dataset.get() or {}
    names = (name for name in ("flow", "whitening") if getattr(settings(), name) == "dataset")
    return settings().updated({name: fitted.get(name, otherwise) for name in names})


def settings_for_a_pair() -> Settings:
    """A pair has no file to fit on, so until one is scored the default stands in."""
    return settings_as_fitted("default")


def set_settings(new: Settings) -> None:
    set_view(replace(view(), settings=new))


def set_languages(a: str, b: str) -> None:
    """Other tokens make corrections and the chosen word meaningless."""
    wanted = None if a == b == "en" else language_setting(a, b)
    new = settings().updated({"language": wanted})
    if new.embedding != settings().embedding:
        new = new.updated({"subtree_weight": None, "whitening": "default"})
    if languages_of(new) != languages_of(settings()):
        set_view(replace(view(), settings=new, heads=(), word=""))


def set_pair(a: str, b: str) -> None:
    """Corrections and the chosen word stay with their words, as far as the edit left those in place."""
    old = view()
    kept: dict[str, dict[int, int]] = {"a": {}, "b": {}}
    if (old.heads or old.word) and not missing_models(old.settings):
        for side, before, after, language in zip("ab", (old.a, old.b), (a, b), languages_of(old.settings), strict=True):
            # An uploaded parse has tokens of its own, and ends with its text.
            if before == after or not old.parses:
                kept[side] = (
                    dict(enumerate(range(MAX_TOKENS))) if before == after else words_kept(before, after, language)
                )
    heads = carried_over(old.heads, kept)
    if lost := len(old.heads) - len(heads):
        corrections = "A correction of the trees was" if lost == 1 else f"{lost} corrections of the trees were"
        visit.tell(f"{corrections} dropped, because the words are gone. The browser's Back button brings back both.")
    side, place = old.word[:1], old.word[1:]
    word = kept.get(side, {}).get(int(place)) if place.isdecimal() else None
    tries_words = old.tries_words and (a, b) == (old.a, old.b)
    origin = old.origin if {a, b} & {old.a, old.b} else ""
    change(a=a, b=b, heads=heads, word="" if word is None else f"{side}{word}", tries_words=tries_words, origin=origin)


def choose_pair(a: str, b: str) -> None:
    """In place of the pair and of whatever is typed over it."""
    set_pair(a, b)
    boxes.replace(*PAIR_BOXES)


def swap() -> None:
    old = view()
    heads = tuple(Correction(_OTHER_SIDE[side], word, head) for side, word, head in old.heads)
    set_view(replace(old, a=old.b, b=old.a, heads=heads, word=_OTHER_SIDE.get(old.word[:1], "") + old.word[1:]))
    swap_languages()
    boxes.replace(*PAIR_BOXES)


def swap_languages() -> None:
    if language := settings().language:
        set_settings(replace(settings(), language=",".join(language.split(",")[::-1])))


def choose_word(word_id: object) -> None:
    """Choosing the chosen word again lets it go."""
    set_view(replace(view(), word="" if word_id == view().word else str(word_id)))


def compare_url(a: str, b: str, resolved: Settings, back: WayBack | None = None) -> str:
    """A link that opens this pair in Compare."""
    return f"{show.base_path()}/?{urlencode(write_link(View(a, b, resolved, glossary=view().glossary, back=back)))}"


def open_in_compare(a: str, b: str, resolved: Settings, back: WayBack, glossary: str) -> None:
    """From a callback: go to Compare, which offers the way back."""
    set_view(View(a, b, resolved, glossary=glossary, pinned=view().pinned, back=back, origin=back.place["run"]))
    boxes.replace(*PAIR_BOXES)
    visit.go_to("compare")


def take_way_back() -> dict[str, str]:
    """The place that this page left for Compare, on the first run after the visitor's return by any way; else empty."""
    back = view().back
    if back is None or back.page != visit.current().page:
        return {}
    change(back=None)
    return dict(back.place) if back.place.get("run") == visit.place().get("run") else {}


def return_to_settings(own: Settings, *opened_with: Settings) -> None:
    """Back from Compare, a page has its ``own`` settings again, with those that the visitor changed there."""
    changed = {}
    for name in PARAMETERS:
        value = getattr(settings(), name)
        is_left_out_of_links = name in TABLE_SETTINGS and value is None
        if not is_left_out_of_links and all(value != getattr(other, name) for other in opened_with):
            changed[name] = value
    set_settings(own.updated(changed))
