"""Compare's experiments: pin a result, leave each word out, correct the parser."""

from dataclasses import replace

import streamlit as st

from pages.parts import show, state
from pages.parts.compare.chosen_word import word_labels
from synwmd_core.explanation import Correction
from synwmd_core.figures.pair.what_if import change_cards, omission_charts
from synwmd_core.scoring.comparison import Comparison
from synwmd_core.scoring.what_if import MAX_OMISSIONS, omissions


def pin_button(comparison: Comparison) -> None:
    if "pinned" in st.session_state:
        st.button("Unpin", icon=":material/keep_off:", on_click=st.session_state.pop, args=("pinned", None))
    else:
        st.button(
            "Pin to compare edits",
            icon=":material/keep:",
            on_click=st.session_state.update,
            kwargs={"pinned": comparison.main},
        )


def pinned_change(comparison: Comparison) -> None:
    if pinned := st.session_state.get("pinned"):
        show.cards(change_cards(pinned, comparison.main))


def left_out(comparison: Comparison) -> None:
    show.heading("What if a word were left out?", "A bar to the right is a word without which the pair is more alike.")
    pair = (comparison.main.a.text, comparison.main.b.text)
    # Only on request, since every shortened sentence is parsed and encoded anew.
    if st.session_state.get("omissions-of") != pair:
        st.button("Try each word", on_click=st.session_state.update, kwargs={"omissions-of": pair})
        return
    with show.guarded():
        found = omissions(comparison.scorer, comparison.a, comparison.b)
    show.charts(omission_charts(comparison.main, found, state.view().word), "omissions", state.choose_word)
    if max(len(comparison.main.match.a.words), len(comparison.main.match.b.words)) > MAX_OMISSIONS:
        show.plain(f"Only the {MAX_OMISSIONS} rarest words of a sentence were tried.")


def head_correction(comparison: Comparison) -> None:
    """Below the trees, which show the result."""
    view, labels = state.view(), word_labels(comparison)
    with st.expander("Is a tree wrong? Correct it and rescore", icon=":material/account_tree:"):
        first, second, buttons = st.columns([1, 1, 1.2], vertical_alignment="bottom")
        ids = list(labels)
        word_id = first.selectbox("Word", ids, ids.index(view.word) if view.word in ids else 0, labels.__getitem__)
        side, word = word_id[0], int(word_id[1:])
        tokens = (comparison.a if side == "a" else comparison.b).parse.tokens
        names = ["nothing: it is a root" if i == word else labels[f"{side}{i}"] for i in range(len(tokens))]
        head = second.selectbox("hangs from", range(len(tokens)), tokens[word].head, names.__getitem__)
        with buttons, st.container(horizontal=True):
            corrected = replace(view, heads=(*view.heads, Correction(side, word, head)))
            st.button("Rescore", disabled=head == tokens[word].head, on_click=state.set_view, args=(corrected,))
            st.button("Undo all", disabled=not view.heads, on_click=state.set_view, args=(replace(view, heads=()),))
        if view.heads:
            parsed = comparison.scorer.compare(view.a, view.b).similarity
            show.plain(
                f"With your corrections the similarity is {comparison.main.similarity:.3f}; it was {parsed:.3f}."
            )
