"""Choosing the texts' languages, fetching what they need, and offering a guess."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.parts import show, state
from synwmd_core.languages.detection import guess_language, looks_english
from synwmd_core.languages.registry import LANGUAGES, language_named, languages_of
from synwmd_core.scoring.readiness import missing_models
from synwmd_core.settings import Settings
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.parser import parse_texts

_OPENING = 400
_SURE = 0.9
"""What a guess needs to be offered against a language that the visitor chose."""


def title_of(code: str) -> str:
    language = language_named(code)
    return language.title if language.pipeline else f"{language.title} (no trees)"


def selects(codes: Sequence[str], key: str, on_change: Callable[[str, str], None] | None = None) -> tuple[str, str]:
    """With ``on_change``, the boxes only show ``codes``. Without, they start from them."""
    options = list(dict.fromkeys([*LANGUAGES, *codes, "xx"]))

    def changed(side: int) -> None:
        a, b = (st.session_state[f"{key}-{name}"] for name in "AB")
        # B follows A for as long as they are one language.
        if on_change:
            on_change(a, a if side == 0 and codes[0] == codes[1] else b)

    for side, name in enumerate("AB"):
        if on_change or f"{key}-{name}" not in st.session_state:
            st.session_state[f"{key}-{name}"] = codes[side]
        st.selectbox(
            f"Language of {name}", options, format_func=title_of, key=f"{key}-{name}", on_change=changed, args=(side,)
        )
    return st.session_state[f"{key}-A"], st.session_state[f"{key}-B"]


def chooser() -> None:
    codes = [language.code for language in languages_of(state.settings())]
    with st.popover(" and ".join(dict.fromkeys(map(title_of, codes))), icon=":material/translate:", key="languages"):
        selects(codes, "language", state.set_languages)


def require_models(settings: Settings) -> None:
    """Ends the page until the visitor has asked for what is missing."""
    with st.container():
        if missing := missing_models(settings):
            show.message(f"This needs {' and '.join(model.title for model in missing)}, once for the whole server.")
            if st.button("Download", icon=":material/download:", type="primary"):
                with show.guarded():
                    for model in missing:
                        model.fetch()
                st.rerun()
            show.stop()


def offer(a: str, b: str) -> None:
    """Never switches by itself."""
    current = languages_of(state.settings())
    guesses = list(current)
    for side, text in enumerate(text.strip()[:_OPENING] for text in (a, b)):
        if current[side] != ENGLISH:
            guesses[side] = guess_language(text, _SURE) or current[side]
        elif text and not looks_english(parse_texts([text])[0]):
            guesses[side] = guess_language(text) or current[side]
    with st.container(horizontal=True, vertical_alignment="center"):
        if tuple(guesses) != current:
            first, second = (language.title for language in guesses)
            seen = f"Both texts look {first}." if first == second else f"A looks {first}, and B {second}."
            names = " and ".join(dict.fromkeys((first, second)))
            st.button(
                f"Switch to {names}",
                icon=":material/translate:",
                on_click=state.set_languages,
                args=[x.code for x in guesses],
            )
            show.plain(seen)
