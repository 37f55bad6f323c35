"""The plain data that the editor in the browser draws. What is hidden is never in it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from synwmd_core.annotation.annotating.suggestions import Opinion
from synwmd_core.annotation.answer_json import answer_to_dict, link_list, mark_list
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD, MAX_NOTE, Answer, Entry, Mark, ProjectPair, Tokenised
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.pairs.explanation import CHANGE_KINDS

Content = dict[str, Any]


class PairDisplay:
    """How pairs look to annotators. Where a project has check questions, nothing may tell them from other pairs."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.hides_ids = tables.has_check_questions()

    def name(self, pair_id: str) -> str:
        """What the browser and its address call the pair."""
        return self._tables.alias(pair_id) if self.hides_ids else pair_id

    def title(self, pair_id: str) -> str:
        """What a message calls the pair."""
        return "the pair" if self.hides_ids else f"pair {pair_id}"

    def pair(self, pair: ProjectPair) -> ProjectPair:
        """A check question gets the columns of an ordinary pair, with its own cells where it has them."""
        if pair.known is not None and (ordinary := self._tables.ordinary_pair_for(pair.id)):
            own = dict(pair.columns)
            pair = replace(pair, columns=tuple((name, own.get(name, cell)) for name, cell in ordinary.columns))
        return replace(pair, id=self.name(pair.id))


def scale_content(rules: ProjectSettings) -> list[Content]:
    """The buttons for the ratings, each with its key."""
    scale = rules.rating_scale
    if scale.is_nominal:
        return [
            {"rating": rating, "label": text, "text": "", "key": str(rating + 1)}
            for rating, text in enumerate(scale.levels)
        ]
    keys = ["n", "y"] if scale.is_binary else [str(rating % 10) for rating in scale.ratings]
    return [
        {"rating": rating, "label": scale.label(rating), "text": text, "key": key}
        for rating, text, key in zip(scale.ratings, scale.levels, keys, strict=True)
    ]


def pair_content(pair: ProjectPair, rules: ProjectSettings, own: Entry | None) -> Content:
    answer = answer_to_dict(own.answer if own else Answer())
    if rules.marks:
        answer = {"marks": []} | answer
    return {
        "pair": {"id": pair.id, "a": _sentence(pair.a), "b": _sentence(pair.b)},
        "links": rules.links,
        "maxNote": MAX_NOTE,
        "kinds": CHANGE_KINDS if rules.marks else None,
        "columns": [(name, cell) for name, cell in pair.columns if name in rules.shown_columns],
        "answer": answer,
        "suggestedMarks": mark_list(own.suggested_marks) if own and own.suggested_marks is not None else None,
        "revision": own.serial if own else 0,
        "suggested": link_list(own.suggested.sure) if own and own.suggested is not None else None,
    }


def with_opinion(content: Content, opinion: Opinion, suggesting: bool) -> Content:
    """Adds the model's links and score. An answer that was begun keeps the suggestions that it started from."""
    if suggesting and not content["revision"]:
        links = link_list(opinion.links.sure)
        content = content | {"suggested": links, "answer": content["answer"] | {"sure": links}}
    if "assistance" in content:
        figures = {"similarity": opinion.similarity, "rating": opinion.rating}
        content = content | {"assistance": content["assistance"] | figures}
    return content


def with_marks(content: Content, marks: frozenset[Mark]) -> Content:
    listed = mark_list(marks)
    return content | {"suggestedMarks": listed, "answer": content["answer"] | {"marks": listed}}


def others_content(current: Mapping[str, Entry], rules: ProjectSettings) -> list[Content]:
    scale = rules.rating_scale
    return [
        {"name": name, "label": scale.in_words(entry.answer.rating)}
        for name, entry in current.items()
        if name != GOLD and entry.answer.rating is not None
    ]


def rating_text(rating: float, scale: Scale) -> str:
    return f"“{scale.in_words(rating)}”" if scale.is_nominal else scale.in_words(rating)


def saved_text(answer: Answer, title: str, scale: Scale) -> str:
    if answer.rating is not None:
        return f"Saved: {title} rated {rating_text(answer.rating, scale)}."
    if answer.skipped:
        return f"Saved: {title} skipped."
    return f"Saved: {title} has no rating yet."


def _sentence(sentence: Tokenised) -> Content:
    # Tokens go as text: offsets count code points, and JavaScript's strings do not.
    return {"text": sentence.text, "tokens": sentence.tokens}
