"""The first card: whether the meaning changes, and how similar the two sentences are."""

from markupsafe import Markup

from synwmd_core.figures.marking import Piece, cut_at_changes
from synwmd_core.figures.markup import part
from synwmd_core.pairs.explanation import CHANGE_KINDS, Explanation
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.rating.curves import in_words
from synwmd_core.pairs.scoring.narration import scale_in_words, why

CHECKING = "Checking…"
_MOST_REASONS = 4
_BRIEF_EDITS = 110


def other_edits(explanation: Explanation, told: int) -> dict[str, list[str]]:
    """The differences that get no reason of their own, as the first ``told`` changes of meaning do.

    They are grouped under titles such as "Reworded", and stand in reading order.
    """
    meaning = explanation.meaning
    if meaning is None:
        return {}
    # Only a verdict that the meaning is kept may call a difference a rewording.
    if meaning.relation == "same":
        harmless_title = "Reworded"
    elif meaning.material:
        harmless_title = "Also differs"
    else:
        harmless_title = "Differs"
    harmless = [change for change in meaning.changes if not change.material]
    edits = {}
    for title, changes in (("Also changed", meaning.material[told:]), (harmless_title, harmless)):
        if changes:
            in_order = sorted(changes, key=lambda change: change.a or change.b or (0, 0))
            edits[title] = [change.brief or change.reason for change in in_order]
    return edits


def are_brief(edits: dict[str, list[str]]) -> bool:
    """Whether they fit on two lines below the verdict."""
    return sum(len(edit) + 4 for own in edits.values() for edit in own) <= _BRIEF_EDITS


def marked_texts(explanation: Explanation) -> dict[str, list[Piece]]:
    sides = {"a": explanation.a.text, "b": explanation.b.text}
    return {side: cut_at_changes(text, explanation.changes, side) for side, text in sides.items()}


def answers_card(explanation: Explanation, waiting: str = "") -> Markup:
    """``waiting`` says why the meaning check has no answer yet."""
    rated = explanation.rated
    wording = in_words(rated.value).capitalize() if rated else ""
    similar = part(
        "similarity",
        method=METHODS[explanation.method].title,
        value=explanation.similarity,
        rated=rated,
        why=why(explanation),
        wording=wording,
        scale=scale_in_words(explanation),
    )
    # Edits that fit stand inside the verdict's box, and otherwise below both boxes.
    edits = other_edits(explanation, _MOST_REASONS)
    edits_fit = are_brief(edits)
    meaning = Markup()
    if explanation.meaning or waiting:
        meaning = part(
            "meaning",
            found=explanation.meaning,
            kinds=CHANGE_KINDS,
            waiting=waiting,
            told=_MOST_REASONS,
            others=edits if edits_fit else {},
        )
    card = part(
        "answers",
        sentences=part("changed_sentences", marked_texts(explanation)),
        meaning=meaning,
        similarity=similar,
        others={} if edits_fit else edits,
    )
    # The check says what the score's own warnings about words would, and better.
    is_checked = waiting == CHECKING or explanation.meaning is not None
    for notice in explanation.notices:
        if notice.kind == "input" or not is_checked:
            card += part("message", notice.message, "warning" if notice.kind == "input" else "notice")
    return card
