"""The first card: whether the meaning changes, and how similar the two sentences are."""

from markupsafe import Markup

from synwmd_core.explanation import CHANGE_KINDS, Explanation
from synwmd_core.figures.marking import stretches
from synwmd_core.figures.markup import part
from synwmd_core.methods.registry import METHODS
from synwmd_core.rating.curves import in_words
from synwmd_core.scoring.narration import why

CHECKING = "Checking…"


def marked_pair(explanation: Explanation) -> Markup:
    changes = explanation.meaning.material if explanation.meaning else ()
    sides = {"a": explanation.a.text, "b": explanation.b.text}
    return part("changed_sentences", {side: stretches(text, changes, side) for side, text in sides.items()})


def meaning_answer(explanation: Explanation, waiting: str = "") -> Markup:
    """``waiting`` says why there is no answer yet."""
    return part("meaning", explanation.meaning, CHANGE_KINDS, waiting)


def answers_card(explanation: Explanation, waiting: str = "") -> Markup:
    rated = explanation.rated
    wording = in_words(rated.value).capitalize() if rated else ""
    similar = part(
        "similarity", METHODS[explanation.method].title, explanation.similarity, rated, why(explanation), wording
    )
    meaning = meaning_answer(explanation, waiting) if explanation.meaning or waiting else ""
    card = part("answers", marked_pair(explanation), meaning, similar)
    # The check says what the score's own warnings about words would, and better.
    is_checked = waiting == CHECKING or explanation.meaning is not None
    for notice in explanation.notices:
        if notice.kind == "input" or not is_checked:
            card += part("message", notice.message, "warning" if notice.kind == "input" else "notice")
    return card
