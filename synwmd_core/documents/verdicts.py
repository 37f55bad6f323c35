"""What the meaning check says of a match, with what only a document can add.

- A match that is not the same by itself is read again beside the other version's paragraph.
- A change of who acts is named first.
- A change that a rule has found for certain is named once.
"""

from dataclasses import replace
from math import prod

from synwmd_core.documents.context.pair_text import PairText
from synwmd_core.documents.rank.actors import OTHER_ACTOR, actor_of, is_a_speaker, names_a_party
from synwmd_core.documents.records import opening
from synwmd_core.documents.word_diff import kept_share, overlap
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.text.tokens import Parse, Span

IN_ITS_PARAGRAPH = "Says the same, together with the rest of its paragraph"
_ONLY_EDITED = 0.75
"""A sentence that keeps this share of its words was not rewritten. Its few edits were meant, and stand as judged."""
_OF_PLACE = ("order", "list", "name")
_OF_ACTORS = ("name", "roles")


def in_its_paragraph(verdict: Meaning, pair: PairText, claims: tuple[str, str], judge: Judge) -> Meaning:
    """The verdict "same" if each side follows from the other side's paragraph, and else the given one.

    An exact rule's finding stands, and so does a team's standard. Only in English is this measured to be safe.
    """
    is_by_model = not (pair.certain or verdict.calibration or any(change.is_certain for change in verdict.changes))
    if verdict.relation == "same" or verdict.is_foreign or not (is_by_model and judge.context.settings.is_english):
        return verdict
    if kept_share(*claims) >= _ONLY_EDITED:
        return verdict
    chances = [verdict.a_follows or 0.0, verdict.b_follows or 0.0]
    for side in sorted((0, 1), key=lambda side: chances[side]):
        if prod(chances) < verdict.same_from and (paragraph := pair.paragraphs[1 - side]):
            [answer] = judge.ask([(paragraph, claims[side])])
            chances[side] = max(chances[side], judge.scale.calibrated(answer.follows))
        if chances[side] < verdict.same_from:
            return verdict
    same = prod(chances)
    if same < verdict.same_from:
        return verdict
    rewordings = (
        change._replace(material=False, weight=min(change.weight, 1 - same), reason=change.brief or change.reason)
        for change in verdict.changes
    )
    return replace(
        verdict,
        relation="same",
        same=same,
        changes=tuple(rewordings),
        note=IN_ITS_PARAGRAPH,
        a_follows=chances[0],
        b_follows=chances[1],
    )


def with_actor_first(verdict: Meaning, a: Parse, b: Parse, scorer: Scorer, options: MeaningOptions) -> Meaning:
    """The verdict of a changed match with a first change for its actor, if that is another party in B."""
    old, new = actor_of(a), actor_of(b)
    if verdict.relation in ("same", "unsure") or scorer.is_translation or not (old and new):
        return verdict
    words_a, words_b = a.text[slice(*old)], b.text[slice(*new)]
    at_actor = [change for change in verdict.changes if overlap(change.a, old) or overlap(change.b, new)]
    is_marked = any(change.material and change.kind in _OF_ACTORS for change in at_actor)
    if kept_share(words_a, words_b) == 1 or not (is_marked or names_a_party(a, old) or names_a_party(b, new)):
        return verdict
    if words_a.casefold() in b.text.casefold() and words_b.casefold() in a.text.casefold():
        # Both sides name both, so the sentence may only be turned round. The check says if roles were swapped.
        return _with_first(verdict, [change for change in at_actor if change.material and change.kind == "roles"])
    # The check cannot know whom "we" stands for.
    has_speaker = is_a_speaker(a, old) or is_a_speaker(b, new)
    if not (is_marked or has_speaker or _is_another_party(a, old, words_b, scorer, options)):
        return verdict
    # Those that reach far beyond the actor have more to tell.
    replaced = [change for change in at_actor if change.kind in _OF_ACTORS or _is_within(change, old, new)]
    # An article that both have is not marked.
    first_word = words_a.partition(" ")[0] + " "
    shared = len(first_word) if words_a.startswith(first_word) and words_b.startswith(first_word) else 0
    actor = Change(
        "roles" if any(change.kind == "roles" for change in replaced) else "name",
        material=True,
        weight=1 - verdict.same,
        a=(old[0] + shared, old[1]),
        b=(new[0] + shared, new[1]),
        reason=f"{OTHER_ACTOR}: {opening(words_a, 60)} → {opening(words_b, 60)}",
        decided_by="rule" if any(change.is_certain for change in replaced) else "model",
    )
    return replace(verdict, changes=(actor, *(change for change in verdict.changes if change not in replaced)))


def _with_first(verdict: Meaning, first: list[Change]) -> Meaning:
    return replace(verdict, changes=(*first, *(change for change in verdict.changes if change not in first)))


def _is_within(change: Change, a: Span, b: Span) -> bool:
    pairs = (change.a, a), (change.b, b)
    return all(span is None or (outer[0] <= span[0] and span[1] <= outer[1]) for span, outer in pairs)


def _is_another_party(parse: Parse, actor: Span, other_actor: str, scorer: Scorer, options: MeaningOptions) -> bool:
    """Whether the sentence changes its meaning when nothing but its actor is replaced."""
    a, b = scorer.analyse([parse.text, parse.text[: actor[0]] + other_actor + parse.text[actor[1] :]])
    [verdict] = scorer.check_meaning([(a, b)], options)
    return verdict.is_changed


def without_repeats(verdict: Meaning, pair: PairText) -> Meaning:
    """The verdict without those of its changes that only say again what a certain one says."""
    # A change of place has the same words on both sides, so it explains no edit.
    certain = [change for change in pair.certain if change.kind not in _OF_PLACE]

    def other_words(side: int, span: Span | None) -> list[str] | None:
        """The span's words outside the certain changes. None if it touches none of them."""
        joined = pair.joined[side]
        taken = [change.b if side else change.a for change in certain]
        places = range(*span) if span else range(0)
        outside = [at for at in places if not any(overlap(joined.in_document((at, at + 1)), own) for own in taken)]
        return None if places and len(outside) == len(places) else "".join(joined.text[at] for at in outside).split()

    def is_repeat(change: Change) -> bool:
        in_a = other_words(0, change.a)
        return in_a is not None and in_a == other_words(1, change.b)

    if not certain:
        return verdict
    return replace(verdict, changes=tuple(change for change in verdict.changes if not is_repeat(change)))


def in_documents(verdict: Meaning, pair: PairText) -> Meaning:
    """The verdict with its offsets in the documents, and with the certain changes, which make it "different"."""
    a, b = pair.joined
    changes = [change._replace(a=a.in_document(change.a), b=b.in_document(change.b)) for change in verdict.changes]
    meaning = replace(verdict, changes=(*pair.certain, *changes))
    if pair.certain:
        return replace(meaning, relation="different", same=0.0)
    return meaning
