"""The visitor's glossary: typed in, or added to from the differences of a pair."""

from collections.abc import Iterator
from contextlib import suppress

import streamlit as st

from pages.parts import boxes, show, state, visit
from synwmd_core.errors import SynWMDError
from synwmd_core.pairs.differences.glossary import Glossary, ruling_on, with_pair
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.scoring.glossaries import TypedGlossary, glossaries
from synwmd_core.serving import kept_work

_MOST_OFFERED = 8

_offered = visit.Scratch[tuple[tuple[str, str], list[tuple[str, str]]]]("overrule")
"""A pair, and the differences that were offered for it."""


def _text() -> str:
    if identifier := state.view().glossary:
        with suppress(SynWMDError):
            return glossaries.find(identifier).text
    return ""


def _use(text: str, place: str) -> None:
    try:
        typed = TypedGlossary.of(text)
        identifier = kept_work.store_given(visit.current().owner, glossaries, typed) if text.strip() else ""
        state.change(glossary=identifier)
    except SynWMDError as error:
        visit.tell(str(error), "error", place)


def glossary_box() -> None:
    text = _text()
    name = state.GLOSSARY_BOX
    with (
        st.popover("Your terms ✓" if text else "Your terms", icon=":material/dictionary:"),
        boxes.form("glossary", {name: text}) as form,
    ):
        label = "Terms that mean the same, one group a line. With != between them, they never do"
        st.text_area(label, placeholder="Supplier, Vendor\nheart attack, MI\nwarrants != believes", **form.box(name))
        show.notes("glossary")
        st.form_submit_button("Use these terms", on_click=lambda: _use(form.sent(name, _text()), "glossary"))


def _word_pairs(explanation: Explanation) -> Iterator[tuple[str, str]]:
    """The differences that a glossary can hold."""
    for change in explanation.changes:
        if change.a and change.b and change.kind not in ("order", "roles"):
            texts = explanation.a.text[slice(*change.a)], explanation.b.text[slice(*change.b)]
            one, other = (" ".join(text.split()).strip(".,;:!? ") for text in texts)
            with suppress(SynWMDError):
                Glossary.of((), [(one, other)])
                yield one, other


def _rows(explanation: Explanation) -> list[tuple[str, str]]:
    """A choice reorders the differences, or removes one. The rows must not move under the visitor's hand."""
    texts = explanation.a.text, explanation.b.text
    offered_for, earlier_rows = _offered.get() or (None, [])
    if offered_for != texts:
        earlier_rows = []
    rows = list(dict.fromkeys([*earlier_rows, *_word_pairs(explanation)]))[:_MOST_OFFERED]
    _offered.put((texts, rows))
    return rows


def _overrule(words: tuple[str, str], are_same: bool) -> None:
    """Adds the choice to the terms, or takes it back if it is in force."""
    ruling = None if ruling_on(_text(), words) == are_same else are_same
    _use(with_pair(_text(), words, ruling), "overrule")


def overruling(explanation: Explanation) -> None:
    if not (rows := _rows(explanation)):
        return
    with st.popover("Overrule", icon=":material/rule:"):
        st.caption("Each choice is a line of your terms. Click it again to take it back.")
        for place, words in enumerate(rows):
            ruling = ruling_on(_text(), words)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(" → ".join(words), width="stretch")
                for label, are_same in (("Always the same", True), ("Never the same", False)):
                    is_in_force = ruling == are_same
                    st.button(
                        label,
                        key=f"overrule-{place}-{are_same}",
                        type="primary" if is_in_force else "secondary",
                        icon=":material/radio_button_checked:" if is_in_force else ":material/radio_button_unchecked:",
                        on_click=_overrule,
                        args=(words, are_same),
                    )
        show.notes("overrule")
