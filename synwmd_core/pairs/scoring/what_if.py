"""The score without each word (``omissions``), and what differs between two results (``changes_between``)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.explanation import Charge, Explanation, Notice
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.text.parser import parse_texts
from synwmd_core.text.tokens import Parse
from synwmd_core.text.words import is_word

Side = Literal["a", "b"]

MAX_OMISSIONS = 60
"""For each sentence. Every omission is parsed and encoded anew, so a long text's cost grows with its square."""
_BATCH = 16
_SAME_POINTS = 0.005


class Omission(NamedTuple):
    side: Side
    word: int
    text: str
    """The sentence without the word."""
    similarity: float
    change: float
    """Positive if the pair is more alike without the word."""
    rating_change: float | None
    """None where the settings were not calibrated."""


class WordEdit(NamedTuple):
    """Tokens of the earlier sentence, and those that replace them. Either may be empty."""

    side: Side
    before: tuple[int, ...]
    after: tuple[int, ...]
    before_text: str
    after_text: str


class ChargeChange(NamedTuple):
    reason: str
    before: float
    """0 for a new charge."""
    after: float
    """0 for one that is gone."""


@dataclass(frozen=True)
class Changes:
    """Differences are the later value less the earlier."""

    similarity: float
    rating: float | None
    """None unless both have a rating."""
    edits: tuple[WordEdit, ...]
    heads: tuple[tuple[Side, int], ...]
    """Words, by their later index, that hang from another head in a sentence that was not edited."""
    settings: tuple[tuple[str, object, object], ...]
    """Name, earlier value, later value."""
    links_lost: tuple[tuple[int, int], ...]
    """By the earlier indices."""
    links_gained: tuple[tuple[int, int], ...]
    """By the later indices."""
    charges: tuple[ChargeChange, ...]
    """The largest change first; empty unless both are itemised."""
    notices_gone: tuple[Notice, ...]


def without_word(parse: Parse, word: int) -> str:
    """The text as a person would leave it: "can't" without its "n't" is "can", and no space is doubled."""
    tokens, text = parse.tokens, parse.text
    token = tokens[word]
    left, right = text[: token.start], text[token.end :]
    if word and tokens[word - 1].end == token.start and token.norm == "not":
        stem = tokens[word - 1]
        if stem.text.lower() in ("ca", "wo", "sha"):
            left = text[: stem.start] + stem.text[0] + stem.norm[1:]
    if word + 1 < len(tokens) and tokens[word + 1].start == token.end and tokens[word + 1].norm == "not":
        right = "not" + text[tokens[word + 1].end :]
    if not right[:1].isalnum():
        left = left.rstrip(" ")
    return (left + right).strip()


def _in_own_tree(parse: Parse, word: int, reparsed: Parse) -> Parse:
    """``parse`` less one word, whose dependents go to its head. ``reparsed`` is our parse of the shorter text."""
    kept = [index for index in range(len(parse.tokens)) if index != word]
    dependents = [index for index in kept if parse.tokens[index].head == word]
    is_root = parse.tokens[word].head == word
    new_head = dependents[0] if is_root and dependents else parse.tokens[word].head
    has_our_tokens = [token.norm for token in reparsed.tokens] == [parse.tokens[index].norm for index in kept]
    shorter = reparsed if has_our_tokens else _with_blank(parse, word)
    tokens = []
    for token, index in zip(shorter.tokens, kept, strict=True):
        head = new_head if index in dependents else parse.tokens[index].head
        tokens.append(replace(token, head=kept.index(head), dep="ROOT" if head == index else parse.tokens[index].dep))
    return replace(shorter, tokens=tuple(tokens), is_given=parse.is_given)


def _with_blank(parse: Parse, word: int) -> Parse:
    """A file's tokens may not be ours. Blanking the word keeps the others in their places."""
    start, end = parse.spans[word]
    is_shared = parse.spans.count((start, end)) > 1
    return replace(
        parse,
        tokens=parse.tokens[:word] + parse.tokens[word + 1 :],
        cleaned=parse.cleaned if is_shared else parse.cleaned[:start] + " " * (end - start) + parse.cleaned[end:],
        spans=parse.spans[:word] + parse.spans[word + 1 :],
        contractions=(),
    )


def omissions(scorer: Scorer, a: Sentence, b: Sentence, limit: int = MAX_OMISSIONS) -> list[Omission]:
    """Each word's effect when it is left out, in reading order, A's words first.

    A sentence of over ``limit`` words gives its ``limit`` rarest. A sentence's only word cannot be left out.
    Each shortened sentence is parsed anew, unless its tree was corrected or given: that tree then holds.
    """
    prepared = {"a": scorer.prepare(a), "b": scorer.prepare(b)}
    whole = scorer.score(prepared["a"], prepared["b"]).similarity
    rated = scorer.rating(whole)
    trials = [*_trials(scorer, "a", a, limit), *_trials(scorer, "b", b, limit)]
    own_trees = {
        side: parse
        for side, parse in (("a", a.parse), ("b", b.parse))
        if parse.is_given or parse.heads != parse_texts([parse.text], parse.language)[0].heads
    }
    languages = {"a": scorer.languages[0], "b": scorer.languages[1]}
    found = []
    with progress.task("Leaving out each word", len(trials), unit=" words") as advance:
        for first in range(0, len(trials), _BATCH):
            batch = trials[first : first + _BATCH]
            parses = parse_texts([text for _, _, text in batch], *(languages[side] for side, _, _ in batch))
            parses = [
                _in_own_tree(own_trees[side], word, parse) if side in own_trees else parse
                for (side, word, _), parse in zip(batch, parses, strict=True)
            ]
            for (side, word, text), sentence in zip(batch, scorer.analyse_parses(parses), strict=True):
                pair = prepared | {side: scorer.prepare(sentence)}
                similarity = scorer.score(pair["a"], pair["b"]).similarity
                rating = scorer.rating(similarity)
                rating_change = rating.value - rated.value if rating and rated else None
                found.append(
                    Omission(
                        side, word, text, similarity=similarity, change=similarity - whole, rating_change=rating_change
                    )
                )
            advance(len(batch))
    return found


def _trials(scorer: Scorer, side: Side, sentence: Sentence, limit: int) -> Iterator[tuple[Side, int, str]]:
    """Each word to leave out, with the text that then remains."""
    tokens = sentence.parse.tokens
    words = [word for word in scorer.context.words_of(sentence) if tokens[word].is_word]
    weights = scorer.context.weights_for(sentence.parse).syntax_weights([token.norm for token in tokens])
    rarest = sorted(words, key=lambda word: -weights[word])[:limit]
    for word in sorted(rarest):
        text = without_word(sentence.parse, word)
        if is_word(text):
            yield side, word, text


def changes_between(before: Explanation, after: Explanation) -> Changes:
    edits_a, kept_a = _edits("a", before.a, after.a)
    edits_b, kept_b = _edits("b", before.b, after.b)
    carried = {(i, j): (kept_a.get(i), kept_b.get(j)) for i, j in before.alignment}
    earlier, later = before.settings.to_dict(), after.settings.to_dict()
    links, surviving = set(after.alignment), set(carried.values())
    return Changes(
        similarity=after.similarity - before.similarity,
        rating=None if before.rating is None or after.rating is None else after.rating - before.rating,
        edits=(*edits_a, *edits_b),
        heads=(*_moved_heads("a", before.a, after.a), *_moved_heads("b", before.b, after.b)),
        settings=tuple(
            (name, earlier.get(name), later.get(name))
            for name in earlier | later
            if earlier.get(name) != later.get(name)
        ),
        links_lost=tuple(link for link, now in carried.items() if now not in links),
        links_gained=tuple(link for link in after.alignment if link not in surviving),
        charges=_charge_changes(before.match.charges, after.match.charges),
        notices_gone=_missing_from(after.contrasts, before.contrasts),
    )


def _edits(side: Side, before: Parse, after: Parse) -> tuple[list[WordEdit], dict[int, int]]:
    """The edits, and the later index of each token that they leave alone."""
    old, new = ([token.text for token in parse.tokens] for parse in (before, after))
    edits: list[WordEdit] = []
    kept: dict[int, int] = {}
    for action, old_start, old_end, new_start, new_end in SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes():
        removed, added = tuple(range(old_start, old_end)), tuple(range(new_start, new_end))
        if action == "equal":
            kept.update(zip(removed, added, strict=True))
        else:
            edits.append(
                WordEdit(
                    side,
                    before=removed,
                    after=added,
                    before_text=_as_typed(before, removed),
                    after_text=_as_typed(after, added),
                )
            )
    return edits, kept


def _as_typed(parse: Parse, words: Sequence[int]) -> str:
    return parse.text[parse.tokens[words[0]].start : parse.tokens[words[-1]].end] if words else ""


def _moved_heads(side: Side, before: Parse, after: Parse) -> list[tuple[Side, int]]:
    if before.text != after.text:
        return []
    return [(side, word) for word, (old, new) in enumerate(zip(before.heads, after.heads, strict=False)) if old != new]


def _charge_changes(before: Sequence[Charge] | None, after: Sequence[Charge] | None) -> tuple[ChargeChange, ...]:
    if before is None or after is None:
        return ()
    reasons = dict.fromkeys(charge.reason for charge in (*before, *after))
    changes = [ChargeChange(reason, _points_for(reason, before), _points_for(reason, after)) for reason in reasons]
    noticeable = [change for change in changes if abs(change.after - change.before) >= _SAME_POINTS]
    return tuple(sorted(noticeable, key=lambda change: -abs(change.after - change.before)))


def _points_for(reason: str, charges: Sequence[Charge]) -> float:
    return sum((charge.points for charge in charges if charge.reason == reason), start=0.0)


def _missing_from(others: Sequence[Notice], notices: Sequence[Notice]) -> tuple[Notice, ...]:
    messages = {notice.message for notice in others}
    return tuple(notice for notice in notices if notice.message not in messages)
