"""The keys by which a reviewer's decisions find their entries in a new comparison."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, product

from synwmd_core.documents.context.parents import own_parents
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.records import Document, DocumentComparison, SentenceMatch

KEY_CHARACTERS = 16
_LINK_TO_SITE = re.compile(r"\(https?://[^/?#\s)]++(?=\))")


class Keys:
    """Hands out a key for some texts. Equal texts are told apart by their order."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next_for(self, *texts: str) -> str:
        text = "\0".join(texts)
        self._seen[text] += 1
        return hashlib.sha256(f"{self._seen[text]}\0{text}".encode(errors="replace")).hexdigest()[:KEY_CHARACTERS]


def _in_words(block: Block, parents: Sequence[Block]) -> str:
    return "\n".join([block.place.part, *(" ".join(parent.text.split()) for parent in parents)])


class _Places:
    """Where each sentence of a document stands, in words that an edit elsewhere leaves alone."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _places(self) -> list[str]:
        """The nearest heading, lead-in or table heads. A sentence that recurs under those needs more to be told apart:
        all its parents, and then the last sentence before it that does not recur.
        """
        document = self._document
        texts = [document.text_of([index]) for index in range(len(document.sentences))]
        blocks = [sentence.block for sentence in document.sentences]
        nearest = [_in_words(block, own_parents(block)) for block in blocks]
        whole = [_in_words(block, block.parents) for block in blocks]
        count_under_nearest = Counter(zip(nearest, texts, strict=True))
        count_under_whole = Counter(zip(whole, texts, strict=True))

        places = []
        last_single, since = "", 0
        for text, near, full in zip(texts, nearest, whole, strict=True):
            if count_under_whole[full, text] > 1:
                since += 1
                places.append(f"{full}\n{since} after {last_single}")
            else:
                last_single, since = text, 0
                places.append(near if count_under_nearest[near, text] == 1 else full)
        return places

    def of(self, index: int) -> str:
        return self._places[index]


def match_keys(documents: Sequence[Document], matches: Sequence[SentenceMatch], wanted: Sequence[int]) -> list[str]:
    """For the ``wanted`` ones of the ``matches``, which are in reading order: a key from their words and place."""
    a, b = documents
    keys = Keys()
    in_a, in_b = _Places(a), _Places(b)
    shared_before: list[tuple[int, ...]] = []
    last_shared: tuple[int, ...] = ()
    for match in matches:
        shared_before.append(last_shared)
        if match.a and match.b:
            last_shared = match.a[-1:]

    found = []
    for number in wanted:
        match = matches[number]
        places = [in_a.of(index) for index in match.a[:1]]
        if match.moved or not (match.a and match.edits):
            # Then its place in B is what there is to decide on.
            places += [in_b.of(index) for index in match.b[:1]]
        if match.moved or not match.a:
            # A has no sentence there, so the place is known by the sentence of A that it follows.
            places += [f"{in_a.of(index)}\n{a.text_of([index])}" for index in shared_before[number]]
        found.append(keys.next_for(a.text_of(match.a), b.text_of(match.b), *places))
    return found


def keys_by_words(comparison: DocumentComparison) -> dict[str, list[str]]:
    """For each key of the comparison, those that a stored review of version 1 may have for the same sentences."""
    keys, other_keys = Keys(), Keys()
    found = {}
    of_matches = [pair for entry in comparison.entries for pair in zip(entry.matches, entry.keys, strict=False)]
    for number, key in sorted(of_matches):
        match = comparison.matches[number]
        place = "" if match.edits else match.place_b or ""
        texts = comparison.a.text_of(match.a), comparison.b.text_of(match.b)
        others = dict.fromkeys(own for own in _other_cuts(comparison, match) if own != texts)
        found[key] = [keys.next_for(*texts, place), *(other_keys.next_for(*own, "") for own in others)]
    return found | {key: [key] for entry in comparison.entries if entry.not_compared for key in entry.keys}


def _other_cuts(comparison: DocumentComparison, match: SentenceMatch) -> Iterator[tuple[str, str]]:
    """The match's texts as that review may have had them: spelt as files were read then, or in several entries."""
    a, b = comparison.a, comparison.b
    yield from product(_spellings(a, match.a), _spellings(b, match.b))
    if match.status == "reworded":
        for in_a, in_b in product(_subsets(match.a), _subsets(match.b)):
            yield a.text_of(in_a), b.text_of(in_b)


def _spellings(document: Document, members: Sequence[int]) -> list[str]:
    """The sentences as they are; with the first one's number or with all; without a label that Word draws; and with a
    slash after each site's name.
    """
    plain = [document.text_of([index]) for index in members]
    labelled, typed = [], []
    for index in members:
        sentence = document.sentences[index]
        start = document.text.rfind(sentence.label, 0, sentence.start) if sentence.label[-1:].isdigit() else -1
        labelled.append(document.text[start if start >= 0 else sentence.start : sentence.end])
        in_runs = (at for at in range(*sentence.span) if document.outline.anchor_at(at))
        typed.append(document.text[next(in_runs, sentence.start) : sentence.end])
    with_slash = [_LINK_TO_SITE.sub(r"\g<0>/", text) for text in plain]
    spellings = plain, [*labelled[:1], *plain[1:]], labelled, typed, with_slash
    return list(dict.fromkeys(" ".join(" ".join(texts).split()) for texts in spellings))


def _subsets(members: Sequence[int]) -> list[tuple[int, ...]]:
    return [subset for size in range(len(members) + 1) for subset in combinations(members, size)]
