"""The pair and the settings that all pages share, and the ways in which a visitor changes them."""

from dataclasses import replace
from urllib.parse import urlencode

from pages.parts import boxes, show, visit
from synwmd_core.pairs.scoring.misleading import Miss
from synwmd_core.serving import view_changes
from synwmd_core.serving.permalinks import TABLE_SETTINGS, View, WayBack, write_link
from synwmd_core.settings import PARAMETERS, Settings
from synwmd_core.text.languages.registry import language_setting, languages_of

PAIR_BOXES = ("pair-a", "pair-b")
GLOSSARY_BOX = "glossary"
BOXES_OF_WORK: dict[str, tuple[str, ...]] = {
    "documents": ("document-a", "document-b", "question"),
    "dataset": ("dataset-containing", "dataset-query"),
}
"""The boxes that are emptied when the work of a page is deleted."""

fitted_on_dataset = visit.Scratch[dict[str, str]]("fitted")
"""The ids of what was fitted on the last file that was scored, by the name of their setting."""


def view() -> View:
    return visit.current().view


def set_view(new: View) -> None:
    if (new.a, new.b) != (view().a, view().b):
        visit.set_place("tour", {})
    if _scored_as(new) != _scored_as(view()):
        new = replace(new, miss=None)
    visit.current().view = new


def _scored_as(own: View) -> tuple[str, ...]:
    return own.a, own.b, own.settings.method, own.settings.embedding


def change(**fields: object) -> None:
    set_view(replace(view(), **fields))  # type: ignore[arg-type]


def settings() -> Settings:
    return view().settings


def settings_as_fitted(otherwise: str = "dataset") -> Settings:
    """The settings, with "dataset" replaced by the id of what was fitted on the last file, or else by ``otherwise``."""
    fitted = fitted_on_dataset.get() or {}
    names = (name for name in ("flow", "whitening") if getattr(settings(), name) == "dataset")
    return settings().updated({name: fitted.get(name, otherwise) for name in names})


def settings_for_a_pair() -> Settings:
    """A pair has no file to fit on, so until one is scored the default stands in."""
    return settings_as_fitted(otherwise="default")


def set_settings(new: Settings) -> None:
    set_view(replace(view(), settings=new))


def set_languages(a: str, b: str) -> None:
    """Another language has other tokens, so the corrections and the chosen word are dropped."""
    wanted = None if a == b == "en" else language_setting(a, b)
    new = settings().updated({"language": wanted})
    if new.embedding != settings().embedding:
        new = new.updated({"subtree_weight": None, "whitening": "default"})
    if languages_of(new) != languages_of(settings()):
        set_view(replace(view(), settings=new, heads=(), word=""))


def set_pair(a: str, b: str) -> None:
    """Tells the visitor of any corrections of the trees that the edit drops."""
    old = view()
    new = view_changes.with_pair(old, a, b)
    if lost := len(old.heads) - len(new.heads):
        corrections = "A correction of the trees was" if lost == 1 else f"{lost} corrections of the trees were"
        visit.tell(f"{corrections} dropped, because the words are gone. The browser's Back button brings back both.")
    set_view(new)


def choose_pair(a: str, b: str) -> None:
    """Sets the pair, and also replaces whatever is typed in its boxes."""
    set_pair(a, b)
    boxes.replace(*PAIR_BOXES)


def swap() -> None:
    set_view(view_changes.swapped(view()))
    swap_languages()
    boxes.replace(*PAIR_BOXES)


def swap_languages() -> None:
    if language := settings().language:
        set_settings(replace(settings(), language=",".join(language.split(",")[::-1])))


def choose_word(word_id: object) -> None:
    """Choosing the chosen word again lets it go."""
    set_view(replace(view(), word="" if word_id == view().word else str(word_id)))


def compare_url(a: str, b: str, resolved: Settings, back: WayBack | None = None, miss: Miss | None = None) -> str:
    """A link that opens this pair in Compare."""
    opened = View(a, b, resolved, glossary=view().glossary, back=back, miss=miss)
    return f"{show.base_path()}/?{urlencode(write_link(opened))}"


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
