"""Choosing the texts' languages, fetching what they need, and offering a guess."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from pages.parts import choices, show, state, visit
from synwmd_core.pairs.scoring.readiness import missing_models
from synwmd_core.settings import Settings
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.languages.detection import guess_language, looks_english
from synwmd_core.text.languages.registry import LANGUAGES, language_named, languages_of
from synwmd_core.text.parser import parse_texts

_OPENING = 400
_SURE = 0.9
"""A guess must be this sure to be offered against a language that the visitor chose."""


def title_of(code: str) -> str:
    language = language_named(code)
    return language.title if language.pipeline else f"{language.title} (no trees)"


def _options(codes: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*LANGUAGES, *codes, "xx"]))


def selects(name: str, codes: Sequence[str], on_change: Callable[[str, str], None]) -> None:
    """``on_change`` is given the side, "A" or "B", and its new code."""
    for side, code in zip("AB", codes, strict=True):
        choice = choices.one_of(f"{name}-{side}", _options(codes), code, partial(on_change, side))
        st.selectbox(f"Language of {side}", format_func=title_of, **choice)


def _codes() -> list[str]:
    return [language.code for language in languages_of(state.settings())]


def _choose(side: str, code: str) -> None:
    a, b = _codes()
    if side == "B":
        state.set_languages(a, code)
    else:
        # B follows A for as long as they are one language.
        state.set_languages(code, code if a == b else b)


def chooser() -> None:
    codes = _codes()
    with st.popover(" and ".join(dict.fromkeys(map(title_of, codes))), icon=":material/translate:", key="languages"):
        selects("language", codes, _choose)


def require_models(settings: Settings) -> None:
    """Ends the page until the visitor has asked for what is missing."""
    with st.container():
        if missing := missing_models(settings):
            show.message(f"This needs {' and '.join(model.title for model in missing)}, once for the whole server.")
            if st.button("Download", icon=":material/download:", type="primary"):
                with show.guarded():
                    for model in missing:
                        model.fetch()
                visit.draw_again()
            show.stop()


def offer(a: str, b: str) -> None:
    """Offers a button to switch where the texts look like other languages. It never switches by itself."""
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
                args=[guess.code for guess in guesses],
            )
            show.plain(seen)
