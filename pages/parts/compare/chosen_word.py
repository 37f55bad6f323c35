"""The list of words to choose from, and the card about the chosen one."""

import streamlit as st

from pages.parts import choices, state
from synwmd_core.figures.chart import shortened
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.word_card import word_card
from synwmd_core.figures.pair.words import sides
from synwmd_core.pairs.scoring.comparison import Comparison


def word_labels(comparison: Comparison) -> dict[str, str]:
    """Every token by id. The place tells repeated words apart."""
    return {
        side.id_of(word): f"{side.name.upper()}{word + 1} · {shortened(token.text)}"
        for side in sides(comparison.main)
        for word, token in enumerate(side.parse.tokens)
    }


def word_select(comparison: Comparison) -> None:
    labels = word_labels(comparison)
    st.selectbox(
        "Follow a word",
        format_func=lambda word_id: labels.get(word_id, word_id),
        placeholder="Follow a word…",
        label_visibility="collapsed",
        width=220,
        **choices.one_of("word", list(labels), state.view().word, lambda word: state.change(word=word or "")),
    )


def card(comparison: Comparison) -> None:
    """Fixed to the foot of the window, because the word may have been clicked in any step."""
    if content := word_card(comparison.with_flows, comparison.scorer.context, state.view().word):
        with st.bottom, st.container(horizontal=True, wrap=False):
            st.html(part("word_card", content))
            st.button("Close", type="tertiary", on_click=state.choose_word, args=(state.view().word,))
