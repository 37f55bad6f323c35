"""A list of pairs, one of them open with everyone's answers for adjudicating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from pages.parts import choices, show, visit
from pages.parts.annotation import editor, identity, roles
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.figures.agreement import disputes_table
from synwmd_core.annotation.review import adjudication
from synwmd_core.annotation.review.pair_answers import PairAnswers
from synwmd_core.annotation.storage.project import Project
from synwmd_core.pairs.explanation import Meaning

LISTED = 100


@dataclass
class Adjudication:
    """The pair that a visitor has open, and the reply to the editor's last request."""

    project: Project
    pair: str | None = None
    reply: dict[str, Any] = field(default_factory=dict)

    def open(self, pair: str | None) -> None:
        """None opens the first of the list."""
        self.pair = pair


_adjudications = visit.Scratch[Adjudication]("adjudication")


def adjudication_for(project: Project, tab: str) -> Adjudication:
    kept = _adjudications.get(tab)
    return kept if kept and kept.project is project else _adjudications.put(Adjudication(project), tab)


def choose_pair(adjudicating: Adjudication, listed: Sequence[PairAnswers]) -> None:
    adjudicating.pair = adjudicating.pair or next((answered.pair for answered in listed), None)
    if adjudicating.pair is None:
        return
    ids = list(dict.fromkeys([*(answered.pair for answered in listed[:LISTED]), adjudicating.pair]))
    st.selectbox(
        "Pair, most disputed first",
        accept_new_options=True,
        help="Type any pair's id to open it.",
        **choices.one_of("disputed-pair", ids, adjudicating.pair, adjudicating.open),
    )


def show_adjudication(
    findings: Findings,
    adjudicating: Adjudication,
    listed: Sequence[PairAnswers],
    meanings: Mapping[str, Meaning] | None = None,
) -> None:
    """With ``meanings``, the check's answer stands beside the annotators'."""
    if adjudicating.pair is None:
        return
    project = findings.project
    with show.guarded():
        name = identity.known_name(project)
        meaning = (meanings or {}).get(adjudicating.pair)
        screen = adjudication.screen(project, adjudicating.pair, editor.explanation_address, name or "", meaning)
        with project.reading() as tables:
            rows = [(answered, pair) for answered in listed[:LISTED] if (pair := tables.pair(answered.pair))]
    if name is None:
        show.plain("Give your name to see everyone's answers and adjudicate. It is stored with the gold answer.")
        identity.ask_name(project, "Adjudicate")
    else:
        guide = [f"Adjudicating as {name}."]
        if findings.rules.links:
            guide.append("Thin lines are the annotators' links, and broad bands the gold ones.")
        guide.append("What you correct counts, with or without a rating of yours.")
        show.plain(" ".join(guide))
        following = _pairs_after(adjudicating.pair, listed)
        editor.mount(
            screen | {"reply": adjudicating.reply},
            "adjudication-editor",
            lambda request: _settle(adjudicating, request, name, following),
        )
    if rows:
        order = "By the gap between ratings, then by flags, marks and links."
        if len(listed) > LISTED:
            order += f" These are the first {LISTED} of {len(listed):,}."
        show.heading("Most disputed first", order)
        show.table(disputes_table(rows, findings.rules), "Pairs, most disputed first")
    if name is not None:
        identity.change_button(project)


def _pairs_after(pair_id: str, listed: Sequence[PairAnswers]) -> list[str]:
    """The rest of the list, and then its start."""
    ids = [answered.pair for answered in listed]
    if pair_id not in ids:
        return ids
    place = ids.index(pair_id)
    return ids[place + 1 :] + ids[:place]


def _settle(adjudicating: Adjudication, request: object, name: str, following: list[str]) -> None:
    adjudicating.reply = roles.answer_if_allowed(
        adjudicating.project.path, name, request, lambda: adjudication.handle(adjudicating.project, request, name)
    )
    if shown := adjudicating.reply.get("show"):
        adjudicating.pair = shown
    # A rating that corrects the one before it arrives when the next pair is already open.
    elif adjudicating.reply.get("settled") == adjudicating.pair and following:
        adjudicating.pair = following[0]
