"""The slides of one pair of sentences."""

import math
from collections.abc import Callable
from dataclasses import replace

from synwmd_core.figures.chart import shortened
from synwmd_core.figures.marking import Piece
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.answers import are_brief, marked_texts, other_edits
from synwmd_core.figures.pair.bands import spans
from synwmd_core.figures.pair.bars import flow_charts
from synwmd_core.figures.pair.links import largest_moves, moves_chart
from synwmd_core.figures.pair.sankey import flow_kinds, sankey_chart, unseen_changes
from synwmd_core.figures.pair.trees import tree_charts
from synwmd_core.figures.pair.words import change_in_words, changed_words, sides
from synwmd_core.figures.pair.working import working_charts
from synwmd_core.figures.tour.slides import Question, Slide, both_texts
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.rating.curves import in_words
from synwmd_core.pairs.scoring.comparison import Comparison
from synwmd_core.pairs.scoring.narration import by_weight, listed, quote
from synwmd_core.text.tokens import Parse

_MOST_WORDS = 12
"""Rows of type that a room can read."""
_MOST_MOVES = 3
_PHRASES = 5
_NO_MODEL = "The meaning check's model is not downloaded."


def _question(comparison: Comparison, question: Question) -> Slide:
    main = comparison.main
    a, b = ({token.norm for token in parse.tokens if token.is_word} for parse in (main.a, main.b))
    notes = [notice.message for notice in main.notices if notice.kind == "input"]
    caption = " ".join([f"Words that stand in both: {len(a & b) or 'none'} of {len(a | b)}.", *notes])
    return Slide(question.asked, caption, [both_texts([Piece(main.a.text)], [Piece(main.b.text)])])


def _weights(comparison: Comparison, _: Question) -> Slide:
    main = comparison.main
    parts = []
    for name, parse, values in (("A", main.a, main.match.a), ("B", main.b, main.match.b)):
        heaviest = by_weight(parse, values)[:2]
        verb = "carry" if len(heaviest) > 1 else "carries"
        share = sum(map(values.flow_of, heaviest))
        parts.append(
            f"In {name}, {listed([quote(parse, word) for word in heaviest])} {verb} about {share:.0%} of the weight."
        )
    charts = flow_charts(main, context=None, limit=_MOST_WORDS)
    # A chart has a note only if words were left out of it, and both notes read the same.
    parts.append(charts[0].note or charts[1].note)
    return Slide("The words that matter", " ".join(parts), [charts])


def _skeleton(name: str, parse: Parse) -> str:
    if not (parse.is_given or parse.language.pipeline):
        return f"There is no parser for {parse.language.title}, so {name} has no tree."
    roots = [index for index, token in enumerate(parse.tokens) if token.head == index]
    subjects = [
        quote(parse, index)
        for index, token in enumerate(parse.tokens)
        if token.head == roots[0] and token.dep.startswith("nsubj")
    ]
    subject = f", with {subjects[0]} as its subject" if subjects and len(roots) == 1 else ""
    return f"{name} is built around {listed([quote(parse, root) for root in roots[:3]])}{subject}."


def _structure(comparison: Comparison, _: Question) -> Slide:
    main = comparison.main
    charts = [replace(chart, half=True) for chart in tree_charts(main, labelled=False)]
    key = f" Magenta: {change_in_words(main)}." if changed_words(main) else ""
    return Slide("The structure", f"{_skeleton('A', main.a)} {_skeleton('B', main.b)}{key}", [charts])


def _transport(comparison: Comparison, _: Question) -> Slide:
    main = comparison.main
    transport = main.match.transport
    assert transport is not None
    kinds = flow_kinds(main)
    matched = [flow for flow in transport.plan if kinds[flow] == "linked"]
    reworded = [flow for flow in matched if main.a.tokens[flow.a].norm != main.b.tokens[flow.b].norm]
    doubt = _doubt(main)
    # Rounded down, so that a thin ribbon which does not match never vanishes in "100%".
    share = math.floor(100 * sum(flow.mass for flow in matched) + 1e-6)
    caption = f"{share}% of the weight moves between words that match"
    if not transport.corrected:
        caption = "Every word finds its exact copy, so moving them costs nothing"
    elif reworded and not doubt:
        widest = max(reworded, key=lambda flow: flow.mass)
        caption += f", as from {quote(main.a, widest.a)} to {quote(main.b, widest.b)}"
    if main.match.discount:
        caption += f". But {main.match.discount.reason}"
    caption = " ".join(filter(None, (f"{caption}.", doubt, unseen_changes(main))))
    return Slide("How meaning moves", caption, [[sankey_chart(main, rows=_PHRASES)]])


def _doubt(explanation: Explanation) -> str:
    """What must be said beside a good match. Empty if the meaning is the same, or if nothing is known against it."""
    meaning = explanation.meaning
    if meaning and meaning.material:
        return f"But {change_in_words(explanation)} (magenta). {meaning.material[0].reason}."
    if meaning and meaning.relation != "same":
        return f"But {change_in_words(explanation)}."
    return f"But {change_in_words(explanation)} (magenta)." if changed_words(explanation) else ""


def _order(comparison: Comparison, _: Question) -> Slide:
    paired = comparison.under(method="hybrid")
    moves = largest_moves(paired, _MOST_MOVES)
    lost = comparison.under(method="hybrid", kappa=0).similarity - paired.similarity
    if lost < 0.0005:
        caption = "The words stay so near their places that order costs nothing."
    else:
        caption = "No matching word moves far."
        if moves:
            sentence_a = sides(paired)[0]
            words_in_a = spans(moves[0].pairs)[0]
            caption = f"“{shortened(sentence_a.stretch(words_in_a), 40)}” makes the costliest move."
        caption += f" The hybrid, which counts word order, takes {lost / (paired.similarity + lost):.1%} off its score."
    return Slide("What order costs", caption, [[moves_chart(paired, _MOST_MOVES)]])


def _working(comparison: Comparison, _: Question) -> Slide:
    main = comparison.main
    title = "Does each follow from the other?"
    if charts := working_charts(main):
        return Slide(title, "Alike is not the same. So a second check tests the meaning itself.", [charts])
    why = _NO_MODEL
    if main.meaning:
        why = main.meaning.note or "Nothing differs, so there is nothing to test."
    return Slide(title, why, [both_texts(**marked_texts(main), share=1)])


def _verdict(comparison: Comparison, question: Question) -> Slide:
    main, meaning = comparison.main, comparison.main.meaning
    wording = f"{in_words(main.rated.value)}: " if main.rated else "rated "
    similar = f"The wording alone is {wording}{main.similarity:.2f} on a scale to 1."
    if main.match.discount:
        similar = main.match.discount.message
    if meaning is None:
        verdict = part("slide_verdict", similar, reasons=[], aside=_NO_MODEL)
    else:
        answer = question.answer(None if meaning.relation == "unsure" else meaning.relation == "same")
        reasons = [change.reason for change in meaning.material[:1]]
        if not reasons and meaning.note:
            reasons = [meaning.note]
        others = other_edits(main, told=1)
        if not are_brief(others):
            # They would not fit. The sentences below mark them all.
            others = {}
        verdict = part("slide_verdict", answer, reasons, aside=similar, others=others)
    return Slide(question.asked, "", [verdict + both_texts(**marked_texts(main), share=0.33)])


PAIR_SLIDES: tuple[Callable[[Comparison, Question], Slide], ...] = (
    _question,
    _weights,
    _structure,
    _transport,
    _order,
    _working,
    _verdict,
)
"""Each takes a comparison under SynWMD."""
FIRST_CHECKED = PAIR_SLIDES.index(_structure)
"""From this slide on, the meaning check's answer is drawn."""
