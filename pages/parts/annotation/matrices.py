"""Any two of the annotators, the gold set and the meaning check, label by label."""

import json
from dataclasses import dataclass

import streamlit as st

from pages.parts import choices, show, visit
from pages.parts.annotation import checking
from pages.parts.annotation.adjudicating import adjudication_for, choose_pair, show_adjudication
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.records import GOLD
from synwmd_core.annotation.review.confusion import Confusion, confusion, labelling_by_check, labelling_of
from synwmd_core.figures.scripts import web_text

_CHECK = "\n"
"""No annotator can have this name."""
_TITLES = {GOLD: "The gold set", _CHECK: "The meaning check"}


@dataclass
class _Opened:
    """A cell keeps the pairs that it had when it was opened, or adjudicating would take them away."""

    raters: tuple[object, ...]
    cell: tuple[int, int]
    pairs: set[str]


_opened = visit.Scratch[_Opened]("matrix-opened")
_raters = visit.Scratch[str]("matrix-raters")


def _rater_select(label: str, raters: list[str], usual: str) -> str:
    chosen = _raters.get(label)
    rater = chosen if chosen is not None and chosen in raters else usual
    choice = choices.one_of(f"matrix-{label.lower()}", raters, rater, _raters.setter(label))
    st.selectbox(label, format_func=_title, **choice)
    return rater


def section(findings: Findings) -> None:
    names = [one.name for one in findings.agreement.annotators if one.rated]
    if not names:
        show.message("Nobody has rated a pair yet. Rate some on the Annotate page.")
        return
    adjudicating = adjudication_for(findings.project, "confusion")
    usual_first, usual_second = names[:2] if len(names) > 1 else (GOLD, _CHECK)
    left, right = st.columns(2)
    with left:
        first = _rater_select("Rows", [*names, GOLD], usual_first)
    with right:
        second = _rater_select("Columns", [*names, GOLD, _CHECK], usual_second)
    rows = labelling_of(first, findings.answered_pairs, findings.rules)
    meanings = checking.meanings(findings, list(rows.by_pair)) if second == _CHECK else None
    if second == _CHECK and not meanings and rows.by_pair:
        return
    columns = (
        labelling_by_check(meanings) if meanings else labelling_of(second, findings.answered_pairs, findings.rules)
    )
    found = confusion(rows, columns)
    chosen = (findings.project.path, first, second)
    if not found.pairs:
        show.message("These two have no pair in common yet. Choose others.")
        return
    opened = _opened.get()
    if opened and opened.raters != chosen:
        opened = None

    def open_cell() -> None:
        match visit.triggered("matrix", "picked"):
            case [int(row), int(column)]:
                pairs = set(found.pairs.get((row, column), ()))
                _opened.put(_Opened(chosen, (row, column), pairs))
                adjudicating.open(None)

    component = st.components.v2.component("matrix", js=_script(), isolate_styles=False)
    content = _content(found, _title(first), _title(second)) | {"opened": opened.cell if opened else None}
    component(key="matrix", data={"matrix": json.dumps(content)}, on_picked_change=open_cell)
    guide = "Click a number to open its pairs."
    if findings.rules.rating_scale.tolerance:
        guide += " A mean or a fraction counts towards the nearest rating."
    show.plain(guide)
    if opened:
        row, column = opened.cell
        show.heading(f"{_title(first)}: {found.rows[row]}. {_title(second)}: {found.columns[column]}.")
        listed = [answered for answered in findings.by_dispute if answered.pair in opened.pairs]
        choose_pair(adjudicating, listed)
        show_adjudication(findings, adjudicating, listed, meanings)


def _title(rater: str) -> str:
    return _TITLES.get(rater, rater)


def _script() -> str:
    return "\n".join(web_text(f"annotation/{name}.js") for name in ("elements", "matrix"))


def _content(found: Confusion, first: str, second: str) -> dict[str, object]:
    places = range(len(found.columns))
    counts = [[len(found.pairs.get((row, column), ())) for column in places] for row in range(len(found.rows))]
    return {"raters": [first, second], "rows": found.rows, "columns": found.columns, "counts": counts}
