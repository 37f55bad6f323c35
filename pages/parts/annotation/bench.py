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
class Bench:
    project: Project
    pair: str | None = None
    reply: dict[str, Any] = field(default_factory=dict)

    def open(self, pair: str | None) -> None:
        """None opens the first of the list."""
        self.pair = pair


_benches = visit.Scratch[Bench]("bench")


def bench_for(project: Project, key: str) -> Bench:
    bench = _benches.get(key)
    return bench if bench and bench.project is project else _benches.put(Bench(project), key)


def choose_pair(bench: Bench, listed: Sequence[PairAnswers]) -> None:
    bench.pair = bench.pair or next((answered.pair for answered in listed), None)
    if bench.pair is None:
        return
    ids = list(dict.fromkeys([*(answered.pair for answered in listed[:LISTED]), bench.pair]))
    st.selectbox(
        "Pair, most disputed first",
        accept_new_options=True,
        help="Type any pair's id to open it.",
        **choices.one_of("disputed-pair", ids, bench.pair, bench.open),
    )


def show_bench(
    findings: Findings, bench: Bench, listed: Sequence[PairAnswers], meanings: Mapping[str, Meaning] | None = None
) -> None:
    """With ``meanings``, the check's answer stands beside the annotators'."""
    if bench.pair is None:
        return
    project, ids = findings.project, [answered.pair for answered in listed]
    with show.guarded():
        name = identity.known_name(project)
        meaning = (meanings or {}).get(bench.pair)
        screen = adjudication.screen(project, bench.pair, editor.explanation_address, name or "", meaning)
        with project.reading() as tables:
            rows = [(answered, pair) for answered in listed[:LISTED] if (pair := tables.pair(answered.pair))]
    if name is None:
        show.plain("Give your name to see everyone's answers and adjudicate. It is stored with the gold answer.")
        identity.ask_name(project, "Adjudicate")
    else:
        lines = " Thin lines are the annotators' links, and broad bands the gold ones." * findings.rules.links
        show.plain(f"Adjudicating as {name}.{lines} What you correct counts, with or without a rating of yours.")
        following = ids[ids.index(bench.pair) + 1 :] + ids[: ids.index(bench.pair)] if bench.pair in ids else ids
        editor.mount(
            screen | {"reply": bench.reply}, "bench-editor", lambda request: _settle(bench, request, name, following)
        )
    if rows:
        first = f" These are the first {LISTED} of {len(listed):,}." * (len(listed) > LISTED)
        show.heading("Most disputed first", f"By the gap between ratings, then by flags, marks and links.{first}")
        show.table(disputes_table(rows, findings.rules), "Pairs, most disputed first")
    if name is not None:
        identity.change_button(project)


def _settle(bench: Bench, request: object, name: str, following: list[str]) -> None:
    bench.reply = roles.answer_if_allowed(
        bench.project.path, name, request, lambda: adjudication.handle(bench.project, request, name)
    )
    if shown := bench.reply.get("show"):
        bench.pair = shown
    # A rating that corrects the one before it arrives when the bench has already moved on.
    elif bench.reply.get("settled") == bench.pair and following:
        bench.pair = following[0]
