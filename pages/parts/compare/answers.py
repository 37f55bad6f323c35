"""The first card. It is drawn at once, and again after the charts, when the meaning check has answered."""

import streamlit as st

from pages.parts import meaning, state
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.pair.answers import CHECKING, answers_card
from synwmd_core.scoring.comparison import Comparison


class FirstCard:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._glossary = state.view().glossary
        self._place = st.empty()
        self._is_ready = meaning.is_ready()
        shown = meaning.known(comparison, self._glossary) or comparison
        self._place.html(answers_card(shown.main, CHECKING if self._is_ready else meaning.NO_MODEL))
        with st.container():
            if not self._is_ready:
                meaning.download_button()

    def finish(self) -> Comparison:
        """With the check's answer, where there can be one."""
        comparison, problem = self._comparison, meaning.NO_MODEL
        try:
            comparison = meaning.checked(comparison, self._glossary) if self._is_ready else comparison
        except SynWMDError as error:
            problem = str(error)
        self._place.html(answers_card(comparison.main, problem))
        return comparison
