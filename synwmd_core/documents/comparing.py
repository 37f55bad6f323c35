"""From two texts to their comparison."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from synwmd_core.analysis.sentence import Sentence
from synwmd_core.documents.identical import renumbering, same_but_for_numbers, same_sentences
from synwmd_core.documents.judging import GroupJudge, Judgement, Place, lone_match
from synwmd_core.documents.limits import WORD, check_document, check_documents
from synwmd_core.documents.matching import Group, Likeness, find_groups
from synwmd_core.documents.outline import ABSENT, Outline, Text
from synwmd_core.documents.records import Document, DocumentComparison, Segment, SentenceMatch, TokenDifference
from synwmd_core.documents.splitting import outlines_of, split_both
from synwmd_core.explanation import Meaning
from synwmd_core.languages.registry import stop_words
from synwmd_core.meaning.options import MeaningOptions, meaning_options
from synwmd_core.scoring.scorer import Scorer, settings_for
from synwmd_core.scoring.warnings import NOT_ENGLISH
from synwmd_core.support import progress
from synwmd_core.text.language import Language
from synwmd_core.text.parser import token_places

Mapper = Callable[[Callable[[Any, Any], Any], Any, Iterable[Any]], Iterator[Any]]
"""``work(shared, item)`` for each item. A page's mapper can stop between two of them."""
Segments = Sequence[Sequence[Segment]]

_SENTENCES_AT_ONCE = 32
_SHARED_WORDS = 0.4
_ONLY_NUMBERS = (
    "Outside English, only numbers and sentences without a partner are checked, and not negation, obligations or "
    "wording. "
)
_TRANSLATED = "A sentence that counts as reworded may still be mistranslated."
_ONE_LANGUAGE = "So every edit counts as a possible change."


def one_by_one(work: Callable[[Any, Any], Any], shared: Any, items: Iterable[Any]) -> Iterator[Any]:
    return (work(shared, item) for item in items)


def compare_documents(
    a: str,
    b: str,
    method: str = "synwmd",
    embedding: object = None,
    *,
    glossary: Iterable[Iterable[str]] | None = None,
    distinct: Iterable[Iterable[str]] | None = None,
    inference_model: str | None = None,
    **settings: object,
) -> DocumentComparison:
    """Match the sentences of two texts, and find where the meaning changes. The keywords are those of ``compare``."""
    check_documents(a, b)
    scorer = Scorer(settings_for(method, embedding, settings))
    return compare_texts(scorer, a, b, meaning_options(True, glossary, inference_model, distinct))


def compare_texts(
    scorer: Scorer, a: Text, b: Text, options: MeaningOptions | None = None, mapper: Mapper = one_by_one
) -> DocumentComparison:
    for side, given in zip("AB", (a, b), strict=True):
        if not (isinstance(given, Outline) and given.unread) and (given is not ABSENT or a is b):
            check_document(given.text if isinstance(given, Outline) else given, f"Text {side}")
    a, b = outlines_of(a, b, scorer.languages)
    segments = split_both(a, b, scorer.languages)
    # Ties are broken in one direction, whatever the order of the texts and of their sentences.
    wordings = [[segment.wording.text for segment in own] for own in segments]
    backwards = (sorted(wordings[0]), wordings[0]) > (sorted(wordings[1]), wordings[1])
    judged = _judge_all(scorer, options or MeaningOptions(), segments, backwards, mapper)
    matches = _with_moves([item.match for item in judged], backwards)
    backing = {place: value for item in judged for place, value in item.backing.items()}
    tokens = {place: value for item in judged for place, value in item.tokens.items()}
    first, second = (
        _document(side, outline, segments[side], backing, tokens, scorer.languages[side])
        for side, outline in enumerate((a, b))
    )
    finished = [_finished(match, first, second) for match in _in_reading_order(matches)]
    foreign = sum(match.meaning is not None and match.meaning.is_foreign for match in finished)
    warnings = [notice.message for notice in scorer.setting_notices()]
    if not scorer.settings.is_english:
        warnings.append(_ONLY_NUMBERS + (_TRANSLATED if len(set(scorer.languages)) > 1 else _ONE_LANGUAGE))
    elif foreign:
        warnings.append(
            f"In {foreign:,} of the matches the text {NOT_ENGLISH}, so they count as changed. Set its language."
        )
    return DocumentComparison(scorer.settings, first, second, tuple(finished), tuple(warnings))


def _judge_all(
    scorer: Scorer, options: MeaningOptions, segments: Segments, backwards: bool, mapper: Mapper
) -> list[Judgement]:
    texts = [[segment.wording.text for segment in own] for own in segments]
    pairs = [(i, j) for j, i in same_sentences(texts[1], texts[0])] if backwards else same_sentences(texts[0], texts[1])
    judged = [_unchanged(i, j, "identical", "") for i, j in pairs]
    left = [dict(enumerate(own)) for own in texts]
    for i, j in pairs:
        del left[0][i], left[1][j]
    numbers = renumbering(segments[0], segments[1], pairs)
    for i, j in same_but_for_numbers(left[0], left[1], numbers, scorer.languages[0]):
        del left[0][i], left[1][j]
        judged.append(_unchanged(i, j, "reworded", "Only a reference is renumbered"))
    for side in (0, 1):
        for index in [index for index in left[side] if segments[side][index].is_exact or not segments[1 - side]]:
            del left[side][index]
            judged.append(Judgement(lone_match(side, index, segments[side][index], 0.0), {(side, index): 0.0}, {}))
    sentences = _analysed(scorer, left, mapper)
    likeness = Likeness(sentences, backwards)
    groups: list[Group] = list(find_groups(likeness))
    for side in (0, 1):
        grouped, others = {index for group in groups for index in group[side]}, set(texts[1 - side])
        for index in (index for index in left[side] if index not in grouped):
            if texts[side][index] in others:
                # One more copy of a sentence says nothing new, but may stand where it did not.
                judged.append(Judgement(lone_match(side, index, segments[side][index], 1.0), {(side, index): 1.0}, {}))
            else:
                groups.append(((), (index,)) if side else ((index,), ()))
    prose = [{i: x.wording.text for i, x in enumerate(own) if not x.is_exact} for own in segments]
    context = [
        _context(left[side], {j: text for j, text in prose[1 - side].items() if j not in left[1 - side]}, language)
        for side, language in enumerate(scorer.languages)
    ]
    judge = GroupJudge(scorer, options, segments, sentences, likeness, context)
    with progress.task("Checking the meaning", len(groups), unit=" matches") as advance:
        for judgement in mapper(GroupJudge.judge, judge, groups):
            judged.append(judgement)
            advance(1)
    return judged


def _unchanged(i: int, j: int, status: str, reason: str) -> Judgement:
    match = SentenceMatch((i,), (j,), status, 1.0, Meaning("same", 1.0), reason=reason)
    return Judgement(match, {(0, i): 1.0, (1, j): 1.0}, {})


def _analysed(scorer: Scorer, texts: Sequence[Mapping[int, str]], mapper: Mapper) -> list[dict[int, Sentence]]:
    def analysed(side: int, distinct: list[str]) -> Iterator[tuple[str, Sentence]]:
        chunks = [distinct[first : first + _SENTENCES_AT_ONCE] for first in range(0, len(distinct), _SENTENCES_AT_ONCE)]
        for chunk, sentences in zip(chunks, mapper(partial(Scorer.analyse, side=side), scorer, chunks), strict=True):
            yield from zip(chunk, sentences, strict=True)
            advance(len(chunk))

    wanted = [sorted(set(own.values())) for own in texts]
    with progress.task("Reading the sentences", sum(map(len, wanted)), unit=" sentences") as advance:
        found = [dict(analysed(side, distinct)) for side, distinct in enumerate(wanted)]
    return [{index: found[side][text] for index, text in own.items()} for side, own in enumerate(texts)]


def _context(own: Mapping[int, str], matched: Mapping[int, str], language: Language) -> dict[int, list[int]]:
    """For each sentence, the matched one that has most of its words, if that is a fair part of them."""

    def words_of(text: str) -> set[str]:
        return set(WORD.findall(text.lower())) - stop_words(language)

    holders: dict[str, list[int]] = defaultdict(list)
    for index, text in matched.items() if own else ():
        for word in words_of(text):
            holders[word].append(index)
    found = {}
    for index, text in own.items():
        words = words_of(text)
        shared = Counter(other for word in words for other in holders.get(word, ()))
        most = max(shared.values(), default=0)
        if most >= max(2, _SHARED_WORDS * len(words)):
            found[index] = [min((other for other, count in shared.items() if count == most), key=matched.__getitem__)]
    return found


def _with_moves(matches: Sequence[SentenceMatch], backwards: bool) -> list[SentenceMatch]:
    """The fewest matches that must move to put the rest in order: all but a longest increasing subsequence."""
    placed = sorted(
        (m.b[0], m.a[0]) if backwards else (m.a[0], m.b[0]) for m in matches if m.a and m.b and not m.draws_on_others
    )
    ends: list[int] = []
    lengths = []
    for _, j in placed:
        lengths.append(bisect_left(ends, j))
        ends[lengths[-1] : lengths[-1] + 1] = [j]
    moved, wanted = set(), len(ends) - 1
    for pair, length in zip(placed[::-1], lengths[::-1], strict=True):
        if length == wanted:
            wanted -= 1
        else:
            moved.add(pair[::-1] if backwards else pair)
    return [replace(m, moved=True) if not m.draws_on_others and (*m.a[:1], *m.b[:1]) in moved else m for m in matches]


def _in_reading_order(matches: Sequence[SentenceMatch]) -> list[SentenceMatch]:
    staying = sorted((m.a[0], m.b[-1]) for m in matches if m.a and m.b and not (m.moved or m.draws_on_others))

    def place(match: SentenceMatch) -> tuple[int, int, tuple[int, ...]]:
        if match.b:
            return match.b[0], match.draws_on_others, match.a
        before = bisect_left(staying, (match.a[0], -1))
        return staying[before - 1][1] if before else -1, 2, match.a

    return sorted(matches, key=place)


def _document(
    side: int,
    outline: Outline,
    segments: Sequence[Segment],
    backing: Mapping[Place, float],
    tokens: Mapping[Place, list[TokenDifference]],
    language: Language,
) -> Document:
    found: list[TokenDifference] = []
    for index, segment in enumerate(segments):
        wording = segment.wording
        if segment.is_exact:
            found.append(TokenDifference(segment.start, segment.end, 1 - backing[side, index]))
            continue
        found += tokens.get((side, index)) or (
            TokenDifference(wording.starts[start], wording.ends[end - 1], 0.0)
            for start, end in token_places(wording.text, language)
        )
    return Document(outline, tuple(segments), tuple(backing[side, i] for i in range(len(segments))), tuple(found))


def _finished(match: SentenceMatch, a: Document, b: Document) -> SentenceMatch:
    """A match carries the lesser of its two shares. What is left of the other finds no partner, and costs in full."""
    if not (match.a and match.b):
        label, text = ("A", a.sentences[match.a[0]]) if match.a else ("B", b.sentences[match.b[0]])
        verb = "says" if match.weight else "repeats"
        return replace(match, reason=f"Only {label} {verb} “{_opening(text.wording.text)}”")
    shares = (
        sum(own.sentences[index].words for index in members) / own.words
        for own, members in ((a, match.a), (b, match.b))
    )
    return replace(match, mass=0.0 if match.draws_on_others else min(shares))


def _opening(text: str, length: int = 110) -> str:
    return text if len(text) <= length else text[:length].rpartition(" ")[0] + " …"
