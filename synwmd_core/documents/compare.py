"""From two texts to their comparison."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from synwmd_core.documents import judge as judging
from synwmd_core.documents.context.pair_text import Framed, Framer
from synwmd_core.documents.context.parents import Contexts
from synwmd_core.documents.judge import GroupJudge, Judgement, SentenceAt
from synwmd_core.documents.limits import check_document
from synwmd_core.documents.match.identical import Pairing
from synwmd_core.documents.match.moves import moved_groups
from synwmd_core.documents.match.similar import Likeness, find_groups
from synwmd_core.documents.rank.weights import likely_weight, stakes_of
from synwmd_core.documents.readers.outline import ABSENT, Outline, Text
from synwmd_core.documents.records import DocumentComparison, Group, Segments
from synwmd_core.documents.result import PartialComparison
from synwmd_core.documents.sentences.splitting import outlines_of, split_both
from synwmd_core.documents.support.sentence_support import Support
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.explanation import Change
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.support.mapping import Mapper, one_by_one

_SENTENCES_AT_ONCE = 32


def compare_texts(
    scorer: Scorer,
    a: Text,
    b: Text,
    options: MeaningOptions | None = None,
    mapper: Mapper = one_by_one,
    on_matched: Callable[[PartialComparison], None] = lambda so_far: None,
) -> DocumentComparison:
    """``on_matched`` is called once every edit is known, before the first is judged."""
    for side, given in zip("AB", (a, b), strict=True):
        if not (isinstance(given, Outline) and given.unread) and (given is not ABSENT or a is b):
            check_document(given.text if isinstance(given, Outline) else given, f"Text {side}")
    outlines = outlines_of(a, b, scorer.languages)
    segments = split_both(outlines[0], outlines[1], scorer.languages)
    contexts = Contexts([x if isinstance(x, Outline) else Outline("", x) for x in (a, b)], segments)
    # Ties are broken in one direction, whatever the order of the texts and of their sentences.
    texts = [[segment.wording.text for segment in own] for own in segments]
    backwards = (sorted(texts[0]), texts[0]) > (sorted(texts[1]), texts[1])

    pairing = Pairing(contexts, backwards)
    left = [[i for i, x in own.items() if not x.is_exact and all(segments)] for own in pairing.left]
    likeness = Likeness(_analysed(scorer, segments, left, mapper), contexts, backwards)
    groups: list[Group] = [((i,), (j,)) for i, j in pairing.pairs]
    groups += find_groups(likeness, pairing.elsewhere, scorer.is_translation)
    contexts.link(groups)

    so_far = PartialComparison(scorer, outlines, segments, backwards, contexts.is_one_format)
    moved = moved_groups(groups, backwards)
    framer = Framer(outlines, contexts, groups, moved, scorer.languages)
    framed = _settle_plain_matches(so_far, map(framer.frame, groups), moved)
    lone = _settle_plain_leftovers(so_far, groups, likeness)
    on_matched(so_far)

    wanted = [[index for item in framed for index in item.group[side]] for side in (0, 1)]
    likeness.add(_analysed(scorer, segments, wanted, mapper))
    tasks = [*sorted(framed, key=partial(_likeliest_first, likeness.sentences)), *lone]
    judge = GroupJudge(Support(scorer, options or MeaningOptions(), segments, likeness.sentences, likeness))
    with progress.task("Checking the meaning", len(tasks), unit=" matches") as advance:
        for task, judgements in zip(tasks, mapper(GroupJudge.judge, judge, tasks), strict=True):
            so_far.add(*judgements, instead_of=task.group if isinstance(task, Framed) else None)
            advance(1)
    return so_far.comparison(with_tokens=True)


def _analysed(
    scorer: Scorer, segments: Segments, members: Sequence[Sequence[int]], mapper: Mapper
) -> list[dict[int, Sentence]]:
    def analysed(side: int, distinct: list[str]) -> Iterator[tuple[str, Sentence]]:
        chunks = [distinct[first : first + _SENTENCES_AT_ONCE] for first in range(0, len(distinct), _SENTENCES_AT_ONCE)]
        for chunk, sentences in zip(chunks, mapper(partial(Scorer.analyse, side=side), scorer, chunks), strict=True):
            yield from zip(chunk, sentences, strict=True)
            advance(len(chunk))

    texts = [{index: segments[side][index].wording.text for index in own} for side, own in enumerate(members)]
    wanted = [sorted(set(own.values())) for own in texts]
    with progress.task("Reading the sentences", sum(map(len, wanted)), unit=" sentences") as advance:
        found = [dict(analysed(side, distinct)) for side, distinct in enumerate(wanted)]
    return [{index: found[side][text] for index, text in own.items()} for side, own in enumerate(texts)]


def _settle_plain_matches(so_far: PartialComparison, matches: Iterable[Framed], moved: set[Group]) -> list[Framed]:
    """Returns those that need the judge."""
    segments, waiting = so_far.segments, []
    plain = [(framed, judging.without_models(framed, segments, so_far.scorer.is_translation)) for framed in matches]
    staying = {segments[1][x.group[1][0]].block for x, _ in plain if x.group not in moved}
    for framed, judgement in plain:
        block = segments[1][framed.group[1][0]].block
        if framed.group in moved and block.kind == "code" and block in staying:
            judgement = _moved_line(framed.group, segments) if judgement and not judgement.weights else judgement
        so_far.add(judgement or judging.not_judged(framed.group))
        waiting += [] if judgement else [framed]
    return waiting


def _moved_line(group: Group, segments: Segments) -> Judgement:
    a, b = (segments[side][group[side][0]].span for side in (0, 1))
    change = Change("order", True, 1.0, a, b, "A line of code stands elsewhere among the others", "rule")
    return judging.changed_for_certain(group, (change,), 1.0)


def _settle_plain_leftovers(so_far: PartialComparison, groups: Sequence[Group], likeness: Likeness) -> list[SentenceAt]:
    """Returns the sentences without a partner that the models have to read."""
    waiting = []
    for side, own in enumerate(so_far.segments):
        grouped = {index for group in groups for index in group[side]}
        others = {segment.wording.text for segment in so_far.segments[1 - side]}
        for index, segment in enumerate(own):
            if index in grouped:
                continue
            if index not in likeness.sentences[side]:
                so_far.add(judging.lone(side, index, segment))
            elif segment.wording.text in others and not segment.block.parents:
                so_far.add(judging.lone(side, index, segment, support=1.0))
            else:
                so_far.add(judging.not_judged(((), (index,)) if side else ((index,), ())))
                waiting.append((side, index))
    return waiting


def _likeliest_first(sentences: Sequence[Mapping[int, Sentence]], framed: Framed) -> float:
    a, b = (stakes_of(sentences[side][framed.group[side][0]].parse) for side in (0, 1))
    return -likely_weight(a, b) - bool(framed.context_change)
