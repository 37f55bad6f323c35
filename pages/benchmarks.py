"""The Benchmarks page: the tables of measured quality, then our figures beside those of the two papers."""

import streamlit as st

from pages.parts import choices, show, visit
from synwmd_core.datasets.evaluation.paper_tables import RESULTS_FILE, comparisons, hardware
from synwmd_core.datasets.evaluation.quality_tables import read_quality
from synwmd_core.figures.paper_tables import headline_cards, result_charts, result_table
from synwmd_core.figures.quality_tables import in_words, note_text, quality_table

show.title(
    "How good is it?",
    "Each table sets this app's answers against labels: those that people gave in public data sets, unless it says "
    "“model-labelled”. The manual's Evaluation page says what each part was trained and chosen on.",
)
for table in read_quality().values():
    show.heading(table.title, in_words(table.guide))
    content, digits = quality_table(table)
    show.table(content, table.title, digits)
    if table.note:
        show.plain(note_text(table))

show.heading(
    "Does it match the papers?",
    "SynWMD and the hybrid come from two papers, whose experiments we ran again. Figures marked “ours” were measured "
    "with this code, and the rest are as published. Where we had other word vectors than the paper, a card names both.",
)
with show.guarded():
    tables = {comparison.title: comparison for comparison in comparisons()}
show.cards(headline_cards(list(tables.values())))

chosen = tables.get(visit.place().get("table", "")) or next(iter(tables.values()))
choice = choices.one_of("table", list(tables), chosen.title, lambda title: visit.move(table=title))
st.selectbox("Table or figure", width=520, **choice)
show.heading(chosen.title, chosen.guide)
if chosen.not_run:
    show.message(chosen.not_run)
show.charts(result_charts(chosen), "results")
show.table(result_table(chosen), chosen.title, chosen.digits)

show.heading("Run it yourself", f"Measured on {hardware()}.")
st.code("python -m benchmarks.papers.reproduce DATA_FOLDER --again", language=None, wrap_lines=True)
st.download_button(
    "All runs, with their settings (JSON)", RESULTS_FILE.read_bytes, "synwmd-results.json", on_click="ignore"
)
