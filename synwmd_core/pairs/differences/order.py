"""Words that both sentences use, but in other places: swapped roles and changed order.

Two kinds of evidence back each other up, because the parser errs: the roles in the trees, and the words that stand
on either side. A and B are here sides 0 and 1 of the pair, and a link is (token of A, token of B).
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.quoting import quote
from synwmd_core.text.languages.cues import Cues
from synwmd_core.text.languages.records import DESCRIBES, DOER, DONE_TO, RECEIVER, Role
from synwmd_core.text.links import IndexPair

Phrase = tuple[IndexPair, ...]
"""Links that follow one another in both sentences."""

_QUOTES = frozenset({'"', "``", "''", "'"})
_BRACKETING = frozenset({"(", ")", "-", "--", "–"})
_EDGE = ""
"""The neighbour of a sentence's first and last words."""


def find_shifts(pair: AlignedPair) -> Iterator[Finding]:
    """Swaps, then single words that took the opposite role, then moves. No word is in two of them."""
    if not ("roles" in pair.covers and pair.anchors):
        return
    structure = _Structure(pair)
    phrases = structure.phrases()
    tree_swaps = structure.swaps_in_trees()
    roots = structure.reordered_sentences()
    if roots:
        # Only what changed within a sentence counts.
        phrases = []
        tree_swaps = [(first, second) for first, second in tree_swaps if roots[first[0]] == roots[second[0]]]
    used: set[IndexPair] = set()
    for neighbours, one, other in structure.swaps_in_line(phrases):
        if used.isdisjoint(one + other):
            used.update(one + other)
            in_trees = any(first in one and second in other for first, second in tree_swaps)
            if not structure.are_symmetric(one, other):
                yield structure.swap(one, other, neighbours=neighbours, in_trees=in_trees)
    for first, second in tree_swaps:
        one, other = structure.name_around(first), structure.name_around(second)
        if used.isdisjoint(one + other) and set(one).isdisjoint(other):
            used.update(one + other)
            if not structure.are_symmetric(one, other):
                yield structure.swap(one, other, neighbours=0, in_trees=True)
    if structure.revoiced:
        for link in pair.anchors:
            if link not in used and structure.turned_round(link):
                used.add(link)
                word = (link,)
                yield _shift_finding(pair, "roles", [word], structure.signs(word) | {"in the trees": 1})
    unused = [tuple(link for link in phrase if link not in used) for phrase in phrases]
    for phrase in out_of_order([phrase for phrase in unused if phrase]):
        yield _shift_finding(pair, "order", [phrase], structure.signs(phrase))


def _shift_finding(pair: AlignedPair, kind: str, phrases: Sequence[Phrase], signs: Mapping[str, float]) -> Finding:
    """The finding for one phrase that moved, or for two that changed places. ``kind`` is "roles" or "order"."""
    side = pair.first_given
    in_reading_order = sorted([link[side] for link in phrase] for phrase in phrases)
    quotes = [quote(pair.cues[side].parse, words) for words in in_reading_order]
    if len(quotes) == 2:
        swapped = "roles" if kind == "roles" else "places"
        reason = f"{quotes[0]} and {quotes[1]} swap {swapped}"
    elif kind == "roles":
        reason = f"{quotes[0]} has the opposite role in B"
    else:
        reason = f"{quotes[0]} moves to another place in B"
    a = tuple(sorted(i for phrase in phrases for i, _ in phrase))
    b = tuple(sorted(j for phrase in phrases for _, j in phrase))
    return Finding(kind, "different", a, b, reason=reason, phrases=tuple(phrases), signs=tuple(signs.items()))


def out_of_order(phrases: Sequence[Phrase]) -> list[Phrase]:
    """The phrases with the fewest words that must move to put the rest in order. ``phrases`` are in A's order."""
    # For each phrase, the longest chain that ends with it and is in B's order too: its count of words, and its places.
    chains: list[tuple[int, tuple[int, ...]]] = []
    no_chain = (0, ())
    for place, phrase in enumerate(phrases):
        can_precede = (chains[earlier] for earlier in range(place) if _is_earlier_in_b(phrases[earlier], phrase))
        words, places = max(can_precede, default=no_chain)
        chains.append((words + len(phrase), (*places, place)))
    _, staying = max(chains, default=no_chain)
    return [phrase for place, phrase in enumerate(phrases) if place not in staying]


def _is_earlier_in_b(one: Phrase, other: Phrase) -> bool:
    return one[0][1] < other[0][1]


def _neighbour(cues: Cues, word: int, step: int) -> str:
    """The nearest lemma to the left (−1) or the right (1), without articles, quotation marks and the closing mark."""
    tokens, articles = cues.tokens, cues.vocabulary.articles
    index = word + step
    while 0 <= index < len(tokens) and (tokens[index].norm in articles or tokens[index].norm in _QUOTES):
        index += step
    end = len(tokens) if tokens[-1].is_word else len(tokens) - 1
    if not 0 <= index < end:
        return _EDGE
    return tokens[index].lemma or tokens[index].norm


def _between(cues: Cues, one: int, other: int) -> set[str]:
    """The words between two tokens, without articles and quotation marks."""
    words = {token.norm for token in cues.tokens[min(one, other) + 1 : max(one, other)]}
    return words - cues.vocabulary.articles - _QUOTES


def _roles_of_others(roles: Sequence[Set[Role]], word: int) -> set[Role]:
    return {role for other, own in enumerate(roles) if other != word for role in own}


class _Neighbours(NamedTuple):
    left: str
    right: str


class _SameNeighbours(NamedTuple):
    left: bool
    right: bool


class _Structure:
    """The roles and the neighbours of the words of a pair.

    Attributes:
        own_roles_a: For each token of A, its roles. ``roles_b`` has those of B.
        roles_a: The same, with each governor replaced by its partner in B, so that they compare with ``roles_b``.
        revoiced: The verbs of B that are passive in only one of the sentences.
    """

    def __init__(self, pair: AlignedPair) -> None:
        self.pair = pair
        self.a, self.b = pair.cues
        self.tokens_a, self.tokens_b = pair.tokens
        self.vocabulary = self.a.vocabulary
        self.joining = {*self.vocabulary.conjunctions, ",", "&", "/"}
        partners = pair.partners
        self.own_roles_a = self.a.roles
        self.roles_a = [
            {Role(partners[governor], part) for governor, part in roles if governor in partners}
            for roles in self.own_roles_a
        ]
        self.roles_b = self.b.roles
        self.revoiced = {j for i, j in partners.items() if (i in self.a.passive_verbs) != (j in self.b.passive_verbs)}
        self.lemmas_in_b = {self.tokens_a[i].lemma: self.tokens_b[j].lemma for i, j in partners.items()}

    def moved_by_voice(self, word: int) -> bool:
        """Whether this word of A is in a phrase that stands elsewhere only because its verb turned passive."""
        if not self.revoiced:
            return False
        while True:
            partner = self.pair.partners.get(word)
            if partner is not None:
                kept = self.roles_a[word] & self.roles_b[partner]
                if any(verb in self.revoiced and part in (DOER, DONE_TO, RECEIVER) for verb, part in kept):
                    return True
            if self.tokens_a[word].head == word:
                return False
            word = self.tokens_a[word].head

    def phrases(self) -> list[Phrase]:
        """The anchors, in groups that no other anchor interrupts in either sentence."""
        anchors = [(i, j) for i, j in self.pair.anchors if not self.moved_by_voice(i)]
        rank_in_b = {j: rank for rank, j in enumerate(sorted(j for _, j in anchors))}
        found: list[Phrase] = []
        previous_rank = None
        for i, j in anchors:
            if previous_rank == rank_in_b[j] - 1:
                found[-1] += ((i, j),)
            else:
                found.append(((i, j),))
            previous_rank = rank_in_b[j]
        return found

    def top(self, phrase: Phrase) -> IndexPair:
        """The link of the phrase's head word."""
        span = range(phrase[0][0], phrase[-1][0] + 1)
        tops = [(i, j) for i, j in phrase if self.tokens_a[i].head not in span or self.tokens_a[i].head == i]
        return tops[-1] if tops else phrase[0]

    def takes_place(self, leaving: Phrase, coming: Phrase) -> _SameNeighbours:
        """Whether ``coming`` has in B the left and the right neighbour that ``leaving`` had in A."""
        in_a, in_b = self._neighbours
        old_left, old_right = in_a[leaving[0][0]].left, in_a[leaving[-1][0]].right
        new_left, new_right = in_b[coming[0][1]].left, in_b[coming[-1][1]].right
        return _SameNeighbours(
            left=new_left in (old_left, self.lemmas_in_b.get(old_left)),
            right=new_right in (old_right, self.lemmas_in_b.get(old_right)),
        )

    @cached_property
    def _neighbours(self) -> list[list[_Neighbours]]:
        """By side and token."""
        return [
            [_Neighbours(_neighbour(cues, word, -1), _neighbour(cues, word, 1)) for word in range(len(cues.tokens))]
            for cues in self.pair.cues
        ]

    def swaps_in_trees(self) -> list[tuple[IndexPair, IndexPair]]:
        """Two words of which each has in B a role that only the other had in A."""
        lost_a_role = [(i, j) for i, j in self.pair.anchors if self.roles_a[i] - self.roles_b[j]]
        return [
            (one, other)
            for one, other in combinations(lost_a_role, 2)
            if self._hands_a_role_to(one, other) and self._hands_a_role_to(other, one)
        ]

    def _hands_a_role_to(self, giver: IndexPair, taker: IndexPair) -> bool:
        lost = self.roles_a[giver[0]] - self.roles_b[giver[1]]
        gained = self.roles_b[taker[1]] - self.roles_a[taker[0]]
        return not lost.isdisjoint(gained)

    def swaps_in_line(self, phrases: Sequence[Phrase]) -> list[tuple[int, Phrase, Phrase]]:
        """Two phrases that have each other's neighbours, after a count of how many of the four. The most come first."""
        found = []
        for one, other in combinations(phrases, 2):
            if _is_earlier_in_b(other, one):
                there, back = self.takes_place(one, other), self.takes_place(other, one)
                neighbours = [*there, *back].count(True)
                if neighbours >= 3 or (there.left and back.left) or (there.right and back.right):
                    found.append((neighbours, one, other))
        return sorted(found, key=lambda swap: -swap[0])

    def are_listed(self, one: Phrase, other: Phrase) -> bool:
        """Whether two phrases are items of one list, or describe one thing, so that their order says little."""
        one_a, one_b = self.top(one)
        other_a, other_b = self.top(other)
        if self.own_roles_a[one_a] & self.own_roles_a[other_a] and self.roles_b[one_b] & self.roles_b[other_b]:
            return True
        in_a = _between(self.a, one[-1][0], other[0][0])
        in_b = _between(self.b, other[-1][1], one[0][1])
        return in_a <= self.joining and in_b <= self.joining and bool((in_a | in_b) - {","})

    def are_symmetric(self, one: Phrase, other: Phrase) -> bool:
        """Whether what stands between them holds both ways, as "met" does, or turns too, as "buy" into "sell"."""
        is_symmetric, partners = self.vocabulary.is_symmetric, self.pair.partners
        first_end, second_end = sorted((one[-1][0], other[-1][0]))
        second_start = max(one[0][0], other[0][0])
        verbs = [i for i in range(first_end + 1, second_end) if self.tokens_a[i].pos == "VERB" and i in partners]
        if len(verbs) == 1 and self.vocabulary.are_converse(self.tokens_a[verbs[0]], self.tokens_b[partners[verbs[0]]]):
            return True
        between = self.tokens_a[first_end + 1 : second_start]
        content = [token for token in between if token.pos in ("VERB", "ADJ", "NOUN", "ADV") or is_symmetric(token, "")]
        preposition = next((token.norm for token in reversed(between) if token.pos == "ADP"), "")
        return second_end > first_end and bool(content) and all(is_symmetric(token, preposition) for token in content)

    def reordered_sentences(self) -> list[int]:
        """Each token's root in A, if whole sentences changed places and kept their own words. Otherwise empty."""
        roots_a, roots_b = self.a.clauses.root_of, self.b.clauses.root_of
        counts = Counter(token.lemma for token in self.tokens_a)
        unique_anchors = [(i, j) for i, j in self.pair.anchors if counts[self.tokens_a[i].lemma] == 1]
        linked_roots = sorted({(roots_a[i], roots_b[j]) for i, j in unique_anchors})
        in_a = [root for root, _ in linked_roots]
        in_b = [root for _, root in linked_roots]
        is_one_to_one = len(set(in_a)) == len(set(in_b)) == len(linked_roots)
        return roots_a if is_one_to_one and in_b != sorted(in_b) else []

    def name_around(self, link: IndexPair) -> Phrase:
        """The word with the other parts of its name."""
        return tuple(
            (i, j)
            for i, j in self.pair.anchors
            if (i, j) == link
            or (self.tokens_a[i].dep == "compound" and (self.tokens_a[i].head, self.tokens_b[j].head) == link)
        )

    def signs(self, *phrases: Phrase) -> dict[str, float]:
        """For each sign, the share of these phrases that show it. The itemised method has a weight for each name."""
        signs: dict[str, float] = defaultdict(float)
        for phrase in phrases:
            for name, holds in self._signs_of(phrase).items():
                signs[name] += 1 / len(phrases) if holds else 0.0
        return signs

    def _signs_of(self, phrase: Phrase) -> dict[str, bool]:
        i, j = self.top(phrase)
        parts_a = {role.part for role in self.own_roles_a[i]}
        parts_b = {role.part for role in self.roles_b[j]}
        parts = parts_a | parts_b
        word_classes = {self.tokens_a[i].pos, self.tokens_b[j].pos}
        kept = self.takes_place(phrase, phrase)
        start_a, start_b = phrase[0]
        return {
            "keeps its role": not self.roles_a[i].isdisjoint(self.roles_b[j]),
            "keeps its part": not parts_a.isdisjoint(parts_b),
            "keeps its left neighbour": kept.left,
            "keeps its right neighbour": kept.right,
            "opens a sentence": _EDGE in (_neighbour(self.a, start_a, -1), _neighbour(self.b, start_b, -1)),
            "subject or object": DOER in parts or DONE_TO in parts,
            "describing": DESCRIBES in parts,
            "in a list": "conj" in (self.tokens_a[i].dep, self.tokens_b[j].dep),
            "name": "PROPN" in word_classes,
            "verb": "VERB" in word_classes,
            "adjective": "ADJ" in word_classes,
            "adverb": "ADV" in word_classes,
            "number": "NUM" in word_classes,
            "one word": len(phrase) == 1,
        }

    def swap(self, one: Phrase, other: Phrase, *, neighbours: int, in_trees: bool) -> Finding:
        """The finding for two phrases that changed places: of the kind "roles" if that is clear, or else "order"."""
        between = _between(self.a, one[-1][0], other[0][0])
        listed = not in_trees and self.are_listed(one, other)
        side_by_side = between <= self.joining | _BRACKETING
        across_a_copula = bool(between) and between <= self.vocabulary.copulas
        signs = self.signs(one, other) | {
            "in the trees": in_trees,
            "in the line": neighbours > 0,
            "all four neighbours": neighbours == 4,
            "two neighbours": neighbours == 2,
            "listed": listed,
            "side by side": side_by_side,
            "across a copula": across_a_copula,
            "change of voice": bool(self.revoiced),
        }
        both_keep_their_roles = signs["keeps its role"] == 1
        is_mere_order = listed or side_by_side or across_a_copula or both_keep_their_roles
        swaps_roles = (in_trees and not side_by_side) or (neighbours >= 3 and not is_mere_order)
        return _shift_finding(self.pair, "roles" if swaps_roles else "order", [one, other], signs)

    def turned_round(self, link: IndexPair) -> bool:
        """Whether a word that does something in A has it done to it in B, or the reverse, with the voice changed."""
        i, j = link
        before, after = self.roles_a[i], self.roles_b[j]
        if before & after:
            return False
        for verb, part in before:
            if verb not in self.revoiced:
                continue
            doer, target = Role(verb, DOER), Role(verb, DONE_TO)
            # The verb must have an object where the word does it: "they marry" and "they are married" agree.
            if part == DOER and target in after and target in _roles_of_others(self.roles_a, i):
                return True
            if part == DONE_TO and doer in after and target in _roles_of_others(self.roles_b, j):
                return True
        return False
