"""The first card: whether the meaning changes, and how similar the two sentences are."""

from markupsafe import Markup

from synwmd_core.figures.marking import Stretch, every_difference
from synwmd_core.figures.markup import part
from synwmd_core.pairs.explanation import CHANGE_KINDS, Explanation
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.rating.curves import in_words
from synwmd_core.pairs.scoring.narration import why

CHECKING = "Checking…"
_MOST_REASONS = 4
_BRIEF_EDITS = 110


def other_edits(explanation: Explanation, told: int) -> dict[str, list[str]]:
    """By title, in reading order: every difference but the first ``told`` changes of meaning, which get a reason."""
    meaning = explanation.meaning
    if meaning is None:
        return {}
    # Only a verdict that the meaning is kept may call a difference a rewording.
    quiet = "Reworded" if meaning.relation == "same" else "Also differs" if meaning.material else "Differs"
    groups = {"Also changed": meaning.material[told:], quiet: [x for x in meaning.changes if not x.material]}
    return {
        title: [x.brief or x.reason for x in sorted(changes, key=lambda x: x.a or x.b or (0, 0))]
        for title, changes in groups.items()
        if changes
    }


def are_brief(edits: dict[str, list[str]]) -> bool:
    """Whether they fit on two lines below the verdict."""
    return sum(len(edit) + 4 for own in edits.values() for edit in own) <= _BRIEF_EDITS


def marked_texts(explanation: Explanation) -> dict[str, list[Stretch]]:
    sides = {"a": explanation.a.text, "b": explanation.b.text}
    return {side: every_difference(text, explanation.changes, side) for side, text in sides.items()}


def answers_card(explanation: Explanation, waiting: str = "") -> Markup:
    """``waiting`` says why the meaning check has no answer yet."""
    rated = explanation.rated
    wording = in_words(rated.value).capitalize() if rated else ""
    similar = part(
        "similarity", METHODS[explanation.method].title, explanation.similarity, rated, why(explanation), wording
    )
    edits = other_edits(explanation, _MOST_REASONS)
    brief, lengthy = (edits, {}) if are_brief(edits) else ({}, edits)
    is_asked = explanation.meaning or waiting
    meaning = part("meaning", explanation.meaning, CHANGE_KINDS, waiting, _MOST_REASONS, brief) if is_asked else ""
    card = part("answers", part("changed_sentences", marked_texts(explanation)), meaning, similar, lengthy)
    # The check says what the score's own warnings about words would, and better.
    is_checked = waiting == CHECKING or explanation.meaning is not None
    for notice in explanation.notices:
        if notice.kind == "input" or not is_checked:
            card += part("message", notice.message, "warning" if notice.kind == "input" else "notice")
    return card
