"""Compare's experiments: pin a result, leave each word out, correct the parser."""

from dataclasses import replace

import streamlit as st

from pages.parts import meaning, show, state
from pages.parts.compare.chosen_word import word_labels
from synwmd_core.figures.pair.steps import corrections_in_words
from synwmd_core.figures.pair.what_if import change_cards, effect_of_corrections, omission_charts
from synwmd_core.pairs.explanation import Correction
from synwmd_core.pairs.scoring.comparison import Comparison, compare_pair
from synwmd_core.pairs.scoring.given_parses import text_or_parse
from synwmd_core.pairs.scoring.readiness import require_models
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.what_if import MAX_OMISSIONS, omissions
from synwmd_core.serving.permalinks import MAX_HEADS


def pin_button() -> None:
    def pin() -> None:
        now = replace(state.view(), settings=Scorer(state.settings_for_a_pair()).settings, word="", back=None)
        state.set_view(replace(state.view(), pinned=None if now.pinned else now))

    if state.view().pinned:
        st.button("Unpin", icon=":material/keep_off:", on_click=pin)
    else:
        st.button("Pin to compare edits", icon=":material/keep:", on_click=pin)


def pinned_change(comparison: Comparison) -> None:
    if pinned := state.view().pinned:
        with show.guarded():
            a, b = (text_or_parse(text, pinned.parses) for text in (pinned.a, pinned.b))
            before = compare_pair(Scorer(require_models(pinned.settings)), a, b, pinned.heads)
            before = meaning.checked(before, pinned.glossary) if comparison.main.meaning else before
        show.cards(change_cards(before.main, comparison.main))


def left_out(comparison: Comparison) -> None:
    # Only on request, since every shortened sentence is parsed and encoded anew.
    if not state.view().tries_words:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Try each word", on_click=lambda: state.change(tries_words=True))
            show.plain("What if a word were left out?")
        return
    show.heading("What if a word were left out?", "A bar to the right is a word without which the pair is more alike.")
    st.button("Stop trying each word", on_click=lambda: state.change(tries_words=False))
    with show.guarded():
        found = omissions(comparison.scorer, comparison.a, comparison.b)
    show.charts(omission_charts(comparison.main, found, state.view().word), "omissions", state.choose_word)
    if max(len(comparison.main.match.a.words), len(comparison.main.match.b.words)) > MAX_OMISSIONS:
        show.plain(f"Only the {MAX_OMISSIONS} rarest words of a sentence were tried.")


def head_correction(comparison: Comparison) -> None:
    """Lets the visitor give a word another head. It stands below the trees, which show the result."""
    view = state.view()
    labels = word_labels(comparison)
    with st.expander("Is a tree wrong? Correct it and rescore", icon=":material/account_tree:"):
        first, second = st.columns(2)
        ids = list(labels)
        chosen = ids.index(view.word) if view.word in ids else 0
        word_id = first.selectbox("Word", ids, index=chosen, format_func=labels.__getitem__)
        side, word = word_id[0], int(word_id[1:])
        tokens = (comparison.a if side == "a" else comparison.b).parse.tokens
        names = ["nothing: it is a root" if i == word else labels[f"{side}{i}"] for i in range(len(tokens))]
        head = second.selectbox(
            "hangs from", range(len(tokens)), index=tokens[word].head, format_func=names.__getitem__
        )
        with st.container(horizontal=True):
            st.button(
                "Rescore",
                disabled=head == tokens[word].head or len(view.heads) >= MAX_HEADS,
                on_click=lambda: state.change(heads=(*view.heads, Correction(side, word, head))),
            )
            for label, heads in (("Undo", view.heads[:-1]), ("Undo all", ())):
                st.button(label, disabled=not view.heads, on_click=state.change, kwargs={"heads": heads})
        if view.heads:
            show.plain("\n".join([*(text for _, text in corrections_in_words(comparison.main)), _effect(comparison)]))


def _effect(comparison: Comparison) -> str:
    a, b = (text_or_parse(parse.text, state.view().parses) for parse in (comparison.main.a, comparison.main.b))
    return effect_of_corrections(comparison.main, uncorrected=compare_pair(comparison.scorer, a, b).main)
