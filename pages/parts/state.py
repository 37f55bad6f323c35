"""What the visitor chose, in one record that all pages share and that the address holds. Widgets only show it."""

from dataclasses import replace
from typing import NoReturn
from urllib.parse import urlencode

import streamlit as st

from pages.parts import show
from pages.parts.examples import examples
from synwmd_core.explanation import Correction
from synwmd_core.languages.registry import language_setting, languages_of
from synwmd_core.scoring.corrections import carried_over, words_kept
from synwmd_core.scoring.readiness import missing_models
from synwmd_core.serving.permalinks import View, WayBack, read_link, write_link
from synwmd_core.settings import PARAMETERS, Settings
from synwmd_core.text.limits import MAX_CHARACTERS, MAX_TOKENS

_OTHER_SIDE = {"a": "b", "b": "a", "": ""}


def view() -> View:
    if "view" not in st.session_state:
        st.session_state["view"] = View(examples()[0].a, examples()[0].b)
    current: View = st.session_state["view"]
    return current


def set_view(new: View) -> None:
    st.session_state["view"] = new


def settings() -> Settings:
    return view().settings


def settings_as_fitted(otherwise: str = "dataset") -> Settings:
    """In place of "dataset", the id of what was fitted on the last file that was scored."""
    fitted = st.session_state.get("fitted-on-dataset", {})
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
        tell(f"{corrections} dropped, because the words are gone. The browser's Back button brings back both.")
    side, place = old.word[:1], old.word[1:]
    word = kept.get(side, {}).get(int(place)) if place.isdecimal() else None
    tries_words = old.tries_words and (a, b) == (old.a, old.b)
    set_view(replace(old, a=a, b=b, heads=heads, word="" if word is None else f"{side}{word}", tries_words=tries_words))


def swap() -> None:
    old = view()
    heads = tuple(Correction(_OTHER_SIDE[side], word, head) for side, word, head in old.heads)
    set_view(replace(old, a=old.b, b=old.a, heads=heads, word=_OTHER_SIDE.get(old.word[:1], "") + old.word[1:]))
    swap_languages()


def swap_languages() -> None:
    if language := settings().language:
        set_settings(replace(settings(), language=",".join(language.split(",")[::-1])))


def choose_word(word_id: object) -> None:
    """Choosing the chosen word again lets it go."""
    set_view(replace(view(), word="" if word_id == view().word else str(word_id)))


def tell(text: str) -> None:
    """From a callback: have ``read_address`` show this once, at the top of the page."""
    st.session_state.setdefault("notes", []).append((text, "warning"))


def draw_again() -> NoReturn:
    """Run the page once more, with the notes that this run showed."""
    st.session_state["notes"] = st.session_state.get("notes-shown", [])
    st.rerun()


def read_address() -> None:
    """Follow the address if it is not the one that we last wrote: a link was opened, or Back was pressed."""
    query = st.query_params.to_dict()
    last_query, last_view = st.session_state.get("address", (None, None))
    problems: list[str] = []
    # A click can arrive with the address from before the last click. What it changed is newer than either.
    if last_query is None or (("a" in query or "b" in query) and query != last_query and view() == last_view):
        linked, problems = read_link(query, view())
        set_view(linked)
    st.session_state["address"] = query, view()
    notes = [(f"Part of this link was not followed. {problem}", "error") for problem in problems]
    st.session_state["notes-shown"] = notes + st.session_state.pop("notes", [])
    # Always one container, so that what follows keeps its place and is not drawn anew.
    with st.container(key="link-problems"):
        for text, kind in st.session_state["notes-shown"]:
            show.message(text, kind)


def write_address(resolved: Settings, **extra: str) -> None:
    """``resolved`` has every default filled in, so the link outlives a change of defaults."""
    if max(len(view().a), len(view().b)) > MAX_CHARACTERS:
        # Such a text is refused anyway, and the server would refuse its address.
        return
    query = write_link(replace(view(), settings=resolved)) | extra
    st.session_state["address"] = query, view()
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def compare_url(a: str, b: str, resolved: Settings, back: WayBack | None = None) -> str:
    """A link that opens this pair in Compare."""
    return f"{show.base_path()}/?{urlencode(write_link(View(a, b, resolved, glossary=view().glossary, back=back)))}"


def open_in_compare(
    a: str, b: str, resolved: Settings, back: WayBack | None = None, glossary: str | None = None
) -> None:
    """Go to Compare with this pair. Not for use in a callback.

    With ``back``, Compare offers that way back, and the settings are only lent until that page calls ``resume``.
    """
    st.session_state["lent"] = (settings(), resolved) if back else None
    set_view(replace(view(), a=a, b=b, settings=resolved, word="", heads=(), back=back, parses=(), tries_words=False))
    if glossary is not None:
        set_view(replace(view(), glossary=glossary))
    st.switch_page("pages/compare.py")


def resume(page: str) -> dict[str, str]:
    """The place that this page left for Compare, on the first run after the visitor's return by any way; else empty.

    The visitor's own settings come back too, apart from those that they changed on Compare.
    """
    back = view().back
    if back is None or back.page != page:
        return {}
    set_view(replace(view(), back=None))
    if lending := st.session_state.pop("lent", None):
        own, lent = lending
        changed = {name: value for name in PARAMETERS if (value := getattr(settings(), name)) != getattr(lent, name)}
        set_settings(own.updated(changed))
    return dict(back.place)
