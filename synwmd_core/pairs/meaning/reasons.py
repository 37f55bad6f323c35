"""A difference as its reader sees it: its kind, and a reason that says what happened and then quotes the words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.pairs.differences.aligned_pair import AlignedPair, in_order
from synwmd_core.pairs.differences.findings import NOTHING, Finding, covering
from synwmd_core.pairs.differences.phrases import has_content
from synwmd_core.pairs.differences.quoting import quote, whole_words
from synwmd_core.pairs.differences.runs import Difference
from synwmd_core.pairs.explanation import CHANGE_KINDS, Change
from synwmd_core.text.tokens import Parse, Span

_NEAREST = 4
"""In tokens: how far a quotation reaches for the word that its phrase hangs from."""
_WIDEST_CONTEXT = 6
_SEPARATORS = (",", ";", ":", ".")


class _Openings(NamedTuple):
    """What happened, by which text says more. Where only ``either`` is given, it serves for all three."""

    either: str
    b_says_more: str = ""
    a_says_more: str = ""


_OPENINGS = {
    "negation": _Openings("One affirms what the other denies"),
    "opposite": _Openings("B says the opposite"),
    "quantity": _Openings("The amount differs"),
    "bound": _Openings("The limit differs"),
    "time": _Openings("The timing differs"),
    "modal": _Openings(
        "What must or may happen differs",
        b_says_more="B is firmer about what must or may happen",
        a_says_more="B is less firm about what must or may happen",
    ),
    "certainty": _Openings(
        "How certain it is differs",
        b_says_more="B is more certain than A",
        a_says_more="B is less certain than A",
    ),
    "causation": _Openings(
        "Cause and effect differ",
        b_says_more="B claims more about cause than A does",
        a_says_more="B claims less about cause than A does",
    ),
    "quantifier": _Openings(
        "How many, how much or how often differs",
        b_says_more="B goes further than A",
        a_says_more="B does not go as far as A",
    ),
    "connective": _Openings("The parts are combined differently"),
    "condition": _Openings("The condition differs"),
    "list": _Openings("What the list covers differs"),
    "roles": _Openings("Who does what differs"),
    "name": _Openings("Someone or something else is meant"),
    "order": _Openings("The order of the words changes the meaning"),
    "replaced": _Openings("B says something else", b_says_more="B says more", a_says_more="B says less"),
}
_IN_DOUBT = "This may change the meaning"
_ONE_SIDED = {
    "negation": "a negation",
    "quantity": "an amount",
    "bound": "a limit",
    "time": "a time",
    "condition": "a condition",
    "causation": "a cause or purpose",
    "list": "a part of a list",
}
"""What B adds or drops, where one text has no words for the change."""
_ARE_ONE_PLACE_WIDE = ("negation", "connective", "modal", "quantifier", "certainty", "bound")
"""Kinds whose words say little without the word that they apply to."""


class Weighed(NamedTuple):
    """A difference with the check's opinion of it."""

    difference: Difference
    weight: float = 0.0
    material: bool = False
    kind: str = ""
    """What the model calls it, in the names of its training data."""
    rule: Finding | None = None
    """The exact rule's finding, if one decided it."""
    tested: str = ""


def describe(pair: AlignedPair, items: Sequence[Weighed], relation: str) -> list[Change]:
    """One ``Change`` for each item, with A and B as the user gave them."""
    kinds = [_kind(pair, item) for item in items]
    quoted = [item if item.rule else item._replace(difference=_worth_quoting(pair, item.difference)) for item in items]
    reasons = [_reason(pair, item, kind, relation) for item, kind in zip(quoted, kinds, strict=True)]
    reasons = _told_apart(pair, [item.difference for item in quoted], reasons)
    parse_a, parse_b = pair.as_given(pair.cues[0].parse, pair.cues[1].parse)
    changes = []
    for item, in_words, kind, reason in zip(items, quoted, kinds, reasons, strict=True):
        run_a, run_b = pair.as_given(*item.difference)
        changes.append(
            Change(
                kind=kind,
                material=item.material,
                weight=item.weight,
                a=_span(parse_a, run_a),
                b=_span(parse_b, run_b),
                reason=reason,
                decided_by="rule" if item.rule else "model",
                tested=item.tested,
                brief=_brief(pair, in_words.difference),
            )
        )
    return changes


def _worth_quoting(pair: AlignedPair, difference: Difference) -> Difference:
    """Without a side that is only a comma or the like. That is marked, but no phrase "becomes" a comma."""
    are_separators = [set(norms) <= set(_SEPARATORS) for norms in _norms(pair, difference)]
    for side in (0, 1):
        if are_separators[side] and has_content(pair, 1 - side, difference[1 - side]):
            return Difference(*in_order(side, NOTHING, difference[1 - side]))
    return difference


def _span(parse: Parse, run: range) -> Span | None:
    return (parse.tokens[run[0]].start, parse.tokens[run[-1]].end) if run else None


def _norms(pair: AlignedPair, difference: Difference) -> list[list[str]]:
    return [[pair.tokens[side][word].norm for word in difference[side]] for side in (0, 1)]


def _quotes(pair: AlignedPair, runs: Sequence[range]) -> tuple[str, str]:
    """In the user's order. A comma at either end is left out, unless the two would then read alike."""
    inner = []
    for tokens, run in zip(pair.tokens, runs, strict=True):
        inner.append(covering([word for word in run if tokens[word].norm not in _SEPARATORS]) or run)
    in_a, in_b = pair.quotes(*inner)
    return pair.quotes(*runs) if in_a.lower() == in_b.lower() else (in_a, in_b)


def _is_a_move(pair: AlignedPair, difference: Difference) -> bool:
    """Whether it has the same words on both sides, so that only their place can differ."""
    in_a, in_b = pair.quotes(*difference)
    if pair.is_across or len(difference.sides) == 1 or in_a[2:] != in_b[2:] or in_a.lower() != in_b.lower():
        return False
    # Elsewhere than at a sentence's start, a capital is an edit: "Supplier" is a defined term.
    may_open = (
        run.start == 0 or not tokens[run.start - 1].is_word for tokens, run in zip(pair.tokens, difference, strict=True)
    )
    return in_a == in_b or any(may_open)


def _kind(pair: AlignedPair, item: Weighed) -> str:
    if item.rule:
        return item.rule.kind
    one, other = _norms(pair, item.difference)
    has_same_words = _is_a_move(pair, item.difference) or (one != other and sorted(one) == sorted(other))
    if has_same_words:
        return "roles" if item.material and item.kind in ("roles", "name") else "order"
    if item.material and item.kind in CHANGE_KINDS:
        return item.kind
    run_a, run_b = pair.as_given(*item.difference)
    if not run_a:
        return "added"
    return "replaced" if run_b else "removed"


def _reason(pair: AlignedPair, item: Weighed, kind: str, relation: str) -> str:
    if item.rule:
        return _of_rule(pair, item.rule)
    difference = item.difference
    if len(difference.sides) == 1:
        return _of_one_side(pair, item, kind, relation)
    in_a, in_b = _quotes(pair, difference)
    if not item.material:
        return f"{in_a} moves to another place in B" if _is_a_move(pair, difference) else f"{in_a} becomes {in_b}"
    if kind in _ARE_ONE_PLACE_WIDE or _is_a_move(pair, difference) or not _says_enough(pair, difference):
        in_a, in_b = _quotes(pair, _with_context(pair, difference))
    if relation == "unsure":
        return f"{_IN_DOUBT}: {in_a} → {in_b}"
    openings = _OPENINGS[kind]._asdict()
    return f"{openings.get(relation) or openings['either']}: {in_a} → {in_b}"


def _of_rule(pair: AlignedPair, rule: Finding) -> str:
    """A rule's own reason stands where it says more than that the two differ."""
    in_a, in_b = pair.quotes(rule.a, rule.b)
    usual = f"A says {in_a} where B says {in_b}"
    if rule.kind in _OPENINGS and rule.reason.startswith(usual):
        explanation = rule.reason.removeprefix(usual).replace(":", ";", 1)
        opening = _IN_DOUBT if rule.effect == "ambiguous" else _OPENINGS[rule.kind].either
        return f"{opening}: {in_a} → {in_b}{explanation}"
    return rule.reason


def _of_one_side(pair: AlignedPair, item: Weighed, kind: str, relation: str) -> str:
    [side] = item.difference.sides
    parse, run = pair.cues[side].parse, item.difference[side]
    words = "".join(own for own in _quotes(pair, item.difference) if own != "“”")
    if item.material and len(run) <= 3 and (context := _up_to_its_head(pair, side, run)) != run:
        words += f", in {quote(parse, context)}"
    label = pair.label(side)
    if not item.material or relation == "unsure":
        return f"Only {label} says {words}"
    verb = "drops" if label == "A" else "adds"
    if kind in _ONE_SIDED:
        return f"B {verb} {_ONE_SIDED[kind]}: {words}"
    # The text without a restricting word or a hedge is the one that claims more.
    claims_more = relation == ("b_says_more" if label == "A" else "a_says_more")
    if claims_more:
        return f"B {verb} {'a hedge' if kind == 'certainty' else 'a restriction'}: {words}"
    return f"Only {label} says {words}"


def _says_enough(pair: AlignedPair, difference: Difference) -> bool:
    return all(has_content(pair, side, difference[side]) for side in (0, 1))


def _up_to_its_head(pair: AlignedPair, side: int, run: range) -> range:
    """The run with the content word that it applies to, or else with its neighbours."""
    cues, tokens = pair.cues[side], pair.tokens[side]
    below = [child for word in run for child in cues.clauses.children(word)]
    above = [tokens[word].head for word in run]
    is_preposition = tokens[run[-1]].pos == "ADP"
    for related in (below, above) if is_preposition else (above, below):
        near = [word for word in related if word not in run and run.start - _NEAREST <= word < run.stop + _NEAREST]
        near = [word for word in near if cues.is_content(word)]
        if near and tokens[run[0]].pos not in ("CCONJ", "PUNCT"):
            return covering([*run, min(near, key=lambda word: min(abs(word - run.start), abs(word - run[-1])))])
    if has_content(pair, side, run) and len(run) > 1:
        return run
    return _widened(run, 2, len(tokens) - 1 if tokens[-1].norm == "." else len(tokens))


def _widened(run: range, reach: int, stop: int) -> range:
    return range(max(0, run.start - reach), max(run.stop, min(stop, run.stop + reach)))


def _with_context(pair: AlignedPair, difference: Difference) -> list[range]:
    if _is_a_move(pair, difference):
        return [_widened(difference[side], 3, len(pair.tokens[side])) for side in (0, 1)]
    return [
        run if len(run) > 3 and has_content(pair, side, run) else _up_to_its_head(pair, side, run)
        for side, run in enumerate(difference)
    ]


def _brief(pair: AlignedPair, difference: Difference) -> str:
    """Only the words, as in "repair → fix"."""
    in_a, in_b = map(_unquoted, _quotes(pair, difference))
    if _is_a_move(pair, difference):
        return f"{in_a} (moved)"
    if in_a and in_b:
        return f"{in_a} → {in_b}"
    return f"{in_a} (only A)" if in_a else f"{in_b} (only B)"


def _unquoted(quoted: str) -> str:
    """Mere punctuation keeps its quotation marks, since it could not be seen without them."""
    text = quoted[1:-1]
    is_punctuation = bool(text) and not any(map(str.isalnum, text))
    return quoted if is_punctuation else text


def _is_repeated(parse: Parse, run: range) -> bool:
    words = [token.text.lower() for token in parse.tokens]
    wanted = words[run.start : run.stop]
    return sum(words[start : start + len(run)] == wanted for start in range(len(words))) > 1


def _needs_context(pair: AlignedPair, difference: Difference, reason: str) -> bool:
    """Whether the reason would not tell a reader where the difference is."""
    places = [(pair.cues[side].parse, difference[side]) for side in difference.sides]
    if ", in “" in reason or not all(quote(parse, run) in reason for parse, run in places):
        return False
    is_only_marks = not any(parse.tokens[word].is_word for parse, run in places for word in run)
    return is_only_marks or all(_is_repeated(parse, covering(whole_words(parse, run))) for parse, run in places)


def _context(pair: AlignedPair, difference: Difference, reach: int) -> str:
    """The difference among its neighbours, in the first of the user's texts that has words of it."""
    side = pair.first_given if difference[pair.first_given] else 1 - pair.first_given
    return quote(pair.cues[side].parse, _widened(difference[side], reach, len(pair.tokens[side])))


def _told_apart(pair: AlignedPair, differences: Sequence[Difference], reasons: Sequence[str]) -> list[str]:
    """The reasons with as many neighbouring words as it takes for no two to be equal, or else with a number."""
    reaches = [1 if _needs_context(pair, *own) else 0 for own in zip(differences, reasons, strict=True)]
    for _ in range(_WIDEST_CONTEXT):
        placed = [
            f"{reason.partition(', in “')[0]}, in {_context(pair, difference, reach)}" if reach else reason
            for difference, reason, reach in zip(differences, reasons, reaches, strict=True)
        ]
        counts = Counter(placed)
        for place, reason in enumerate(placed):
            if counts[reason] > 1:
                reaches[place] += 1
    numbered = []
    seen: Counter[str] = Counter()
    for reason in placed:
        seen[reason] += 1
        numbered.append(f"{reason} ({seen[reason]} of {counts[reason]})" if counts[reason] > 1 else reason)
    return numbered
