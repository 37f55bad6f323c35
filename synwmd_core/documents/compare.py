"""The steps from two texts to their comparison: split, match, judge and rank."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from synwmd_core.documents import judge
from synwmd_core.documents.context.pair_text import PairText, PairTextBuilder
from synwmd_core.documents.context.paragraphs import merged, regroupings
from synwmd_core.documents.context.parents import Contexts
from synwmd_core.documents.limits import check_document
from synwmd_core.documents.match.identical import IdenticalPairs
from synwmd_core.documents.match.moves import moved_groups
from synwmd_core.documents.match.similar import Likeness, find_groups
from synwmd_core.documents.rank.importance import importance_of
from synwmd_core.documents.rank.weights import judging_priority
from synwmd_core.documents.readers.outline import ABSENT, Outline, TextOrOutline
from synwmd_core.documents.records import DocumentComparison, Group, Segments, SentenceAt
from synwmd_core.documents.result import PartialComparison
from synwmd_core.documents.sentences.analysis import analysed_in_chunks
from synwmd_core.documents.sentences.splitting import outlines_of, split_both
from synwmd_core.documents.support.sentence_support import SentenceSupport
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.support.mapping import Mapper, one_by_one


def compare_texts(
    scorer: Scorer,
    a: TextOrOutline,
    b: TextOrOutline,
    options: MeaningOptions | None = None,
    mapper: Mapper = one_by_one,
    on_matched: Callable[[PartialComparison], None] = lambda so_far: None,
) -> DocumentComparison:
    """Compares two versions of a document.

    Args:
        scorer: Analyses and judges the sentences.
        a: The earlier version, as a text or as ``read_document`` returns it.
        b: The later version.
        options: Those of the meaning check.
        mapper: Runs the slow work item by item, so that a caller can stop or give way between two.
        on_matched: Called once every edit is known, before a model judges the first.
    """
    _check_input(a, other=b, which="Text A")
    _check_input(b, other=a, which="Text B")

    # Split.
    outlines = outlines_of(a, b, scorer.languages)
    segments = split_both(outlines[0], outlines[1], scorer.languages)
    contexts = Contexts(outlines, segments)
    backwards = _breaks_ties_from_b(segments)

    # Match: first what is identical, which needs no model, and then what is similar.
    identical = IdenticalPairs(contexts, backwards)
    likeness = Likeness(_analysed(scorer, segments, identical.unpaired_prose(), mapper), contexts, backwards)
    groups: list[Group] = [((i,), (j,)) for i, j in identical.pairs]
    groups += find_groups(likeness, identical.elsewhere, scorer.is_translation)
    contexts.link(groups)
    moved_among = partial(moved_groups, backwards=backwards)
    moved = moved_among(groups)

    # Judge what rules can.
    so_far = PartialComparison(scorer, outlines, segments, backwards=backwards, is_one_format=contexts.is_one_format)
    builder = PairTextBuilder(outlines, contexts, groups, moved_among=moved_among, languages=scorer.languages)
    pairs_for_models = _judge_matches_by_rule(so_far, [builder.build(group) for group in groups], moved)
    unmatched_for_models = _judge_unmatched_by_rule(so_far, groups, likeness)
    on_matched(so_far)

    # Judge the rest with the models, the likeliest changes first.
    members = [[index for pair in pairs_for_models for index in pair.group[side]] for side in (0, 1)]
    likeness.add(_analysed(scorer, segments, members, mapper))
    pairs_for_models.sort(key=lambda pair: -_priority(pair, likeness.sentences))
    tasks: list[PairText | SentenceAt] = [*pairs_for_models, *unmatched_for_models]
    group_judge = judge.GroupJudge(SentenceSupport(scorer, options or MeaningOptions(), segments, likeness))
    with progress.task("Checking the meaning", len(tasks), unit=" matches") as advance:
        for task, judgements in zip(tasks, mapper(judge.GroupJudge.judge, group_judge, tasks), strict=True):
            so_far.add(*judgements, instead_of=[task.group] if isinstance(task, PairText) else [])
            advance(1)
    _regroup(so_far, contexts, builder, group_judge, mapper)

    # Rank.
    return so_far.comparison(with_tokens=True)


def _check_input(given: TextOrOutline, other: TextOrOutline, which: str) -> None:
    """A side may lack words only if it is a file of pictures, or if the other side's file was added or deleted."""
    if not isinstance(given, Outline):
        check_document(given, which)
        return
    is_only_absent_side = given is ABSENT and other is not ABSENT
    if not (given.unread or is_only_absent_side):
        check_document(given.text, which)


def _breaks_ties_from_b(segments: Segments) -> bool:
    """Ties are broken in one direction, whatever the order of the texts and of their sentences."""
    a, b = ([segment.wording.text for segment in own] for own in segments)
    return (sorted(a), a) > (sorted(b), b)


def _analysed(
    scorer: Scorer, segments: Segments, members: Sequence[Sequence[int]], mapper: Mapper
) -> list[dict[int, Sentence]]:
    """For each side, the analysis of its ``members`` by their indices. A repeated sentence is analysed once."""
    texts = [{index: segments[side][index].wording.text for index in members[side]} for side in (0, 1)]
    distinct = [sorted(set(own.values())) for own in texts]
    analysed = []
    with progress.task("Reading the sentences", len(distinct[0]) + len(distinct[1]), unit=" sentences") as advance:
        for side in (0, 1):
            sentences = analysed_in_chunks(scorer, distinct[side], side=side, mapper=mapper, advance=advance)
            by_text = dict(zip(distinct[side], sentences, strict=True))
            analysed.append({index: by_text[text] for index, text in texts[side].items()})
    return analysed


def _judge_matches_by_rule(so_far: PartialComparison, pairs: Sequence[PairText], moved: set[Group]) -> list[PairText]:
    """Adds every match to ``so_far``. Returns those that no rule decides, which count as not judged for the moment."""
    judgements = judge.by_rule(pairs, so_far.segments, moved, is_translation=so_far.scorer.is_translation)
    undecided = []
    for pair, judgement in zip(pairs, judgements, strict=True):
        if judgement is None:
            so_far.add(judge.not_judged(pair.group))
            undecided.append(pair)
        else:
            so_far.add(judgement)
    return undecided


def _judge_unmatched_by_rule(
    so_far: PartialComparison, groups: Sequence[Group], likeness: Likeness
) -> list[SentenceAt]:
    """Adds every sentence without a partner to ``so_far``. Returns those whose support the models must work out."""
    undecided = []
    for side, own in enumerate(so_far.segments):
        matched = {index for group in groups for index in group[side]}
        other_texts = {segment.wording.text for segment in so_far.segments[1 - side]}
        for index, segment in enumerate(own):
            if index in matched:
                continue
            if index not in likeness.sentences[side]:
                so_far.add(judge.unmatched(side, index, segment))
            elif segment.wording.text in other_texts and not segment.block.parents:
                so_far.add(judge.unmatched(side, index, segment, support=1.0, is_said_elsewhere=True))
            else:
                so_far.add(judge.not_judged(judge.group_of_one(side, index)))
                undecided.append((side, index))
    return undecided


def _regroup(
    so_far: PartialComparison,
    contexts: Contexts,
    builder: PairTextBuilder,
    group_judge: judge.GroupJudge,
    mapper: Mapper,
) -> None:
    """Makes one rewording of the sentences of a paragraph that was cut anew, if the check finds them the same."""
    matches = so_far.matches()
    unmatched = merged([match.members for match in matches if not all(match.members)])
    doubtful = [match.members for match in matches if match.explanation and judge.is_doubtful(match)]
    taken: set[Group] = set()
    for parts in regroupings(contexts, unmatched, doubtful):
        if taken.isdisjoint(parts):
            [judgement] = mapper(judge.GroupJudge.judge_together, group_judge, [builder.build(merged(parts))])
            if judgement:
                so_far.add(judgement, instead_of=parts)
                taken.update(parts)


def _priority(pair: PairText, sentences: Sequence[Mapping[int, Sentence]]) -> float:
    a, b = (importance_of(sentences[side][pair.group[side][0]].parse) for side in (0, 1))
    return judging_priority(a, b, has_other_context=bool(pair.context_change))
