"""Words that both sentences use, but in other places: swapped roles and changed order.

Two kinds of evidence back each other up, because the parser errs: the roles in the trees, and the words that stand
on either side.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.reasons import quote
from synwmd_core.text.languages.cues import Cues
from synwmd_core.text.languages.records import DESCRIBES, DOER, DONE_TO, RECEIVER, Role
from synwmd_core.text.links import IndexPair

if TYPE_CHECKING:
    from synwmd_core.pairs.differences.analysis import PairAnalysis

Phrase = tuple[IndexPair, ...]
"""Anchors that follow one another in both sentences."""

_QUOTES = frozenset({'"', "``", "''", "'"})
_BRACKETING = frozenset({"(", ")", "-", "--", "–"})
_EDGE = ""


def _beside(cues: Cues, index: int, step: int) -> str:
    """The nearest lemma on one side, articles and the closing mark aside."""
    tokens, articles, index = cues.tokens, cues.vocabulary.articles, index + step
    while 0 <= index < len(tokens) and (tokens[index].norm in articles or tokens[index].norm in _QUOTES):
        index += step
    inside = 0 <= index < len(tokens) - (not tokens[-1].is_word)
    return (tokens[index].lemma or tokens[index].norm) if inside else _EDGE


def _between(cues: Cues, one: int, other: int) -> set[str]:
    return (
        {token.norm for token in cues.tokens[min(one, other) + 1 : max(one, other)]}
        - cues.vocabulary.articles
        - _QUOTES
    )


class _Structure:
    def __init__(self, pair: "PairAnalysis") -> None:
        self.pair = pair
        (self.a, self.b), (self.tokens_a, self.tokens_b) = pair.cues, pair.tokens
        self.own_roles_a, self.roles_b, self.vocabulary = self.a.roles, self.b.roles, self.a.vocabulary
        self.joining = {*self.vocabulary.conjunctions, ",", "&", "/"}
        partners = pair.partners
        # In B's indices, so that the two can be compared.
        self.roles_a = [
            {Role(partners[governor], part) for governor, part in roles if governor in partners}
            for roles in self.own_roles_a
        ]
        self.revoiced = {j for i, j in partners.items() if (i in self.a.passive_verbs) != (j in self.b.passive_verbs)}
        self.lemmas_in_b = {self.tokens_a[i].lemma: self.tokens_b[j].lemma for i, j in partners.items()}

    def keeps_role(self, i: int, j: int) -> bool:
        return not self.roles_a[i].isdisjoint(self.roles_b[j])

    def moved_by_voice(self, link: IndexPair) -> bool:
        """Whether the word is in a phrase that stands elsewhere only because its verb turned passive."""
        word = link[0]
        while self.revoiced:
            if (partner := self.pair.partners.get(word)) is not None:
                kept = self.roles_a[word] & self.roles_b[partner]
                if any(verb in self.revoiced and part in (DOER, DONE_TO, RECEIVER) for verb, part in kept):
                    return True
            if self.tokens_a[word].head == word:
                break
            word = self.tokens_a[word].head
        return False

    def phrases(self) -> list[Phrase]:
        anchors = [link for link in self.pair.anchors if not self.moved_by_voice(link)]
        rank = {j: place for place, j in enumerate(sorted(j for _, j in anchors))}
        found: list[Phrase] = []
        for i, j in anchors:
            if found and rank[j] == rank[found[-1][-1][1]] + 1:
                found[-1] += ((i, j),)
            else:
                found.append(((i, j),))
        return found

    def top(self, phrase: Phrase) -> IndexPair:
        """The link of the phrase's head word."""
        span = range(phrase[0][0], phrase[-1][0] + 1)
        tops = [(i, j) for i, j in phrase if self.tokens_a[i].head not in span or self.tokens_a[i].head == i]
        return tops[-1] if tops else phrase[0]

    def takes_place(self, leaving: Phrase, coming: Phrase) -> tuple[bool, bool]:
        """Whether ``coming`` has in B the left and the right neighbour that ``leaving`` had in A."""
        in_a, in_b = self._neighbours
        left, right = in_b[coming[0][1]][0], in_b[coming[-1][1]][1]
        old_left, old_right = in_a[leaving[0][0]][0], in_a[leaving[-1][0]][1]
        return (
            left in (old_left, self.lemmas_in_b.get(old_left)),
            right in (old_right, self.lemmas_in_b.get(old_right)),
        )

    @cached_property
    def _neighbours(self) -> list[list[tuple[str, str]]]:
        """By side and token, the left and the right one."""
        return [
            [(_beside(cues, word, -1), _beside(cues, word, 1)) for word in range(len(cues.tokens))]
            for cues in self.pair.cues
        ]

    def swaps_in_trees(self) -> list[tuple[IndexPair, IndexPair]]:
        """Two words of which each has in B a role that only the other had in A."""
        changed = [link for link in self.pair.anchors if self.roles_a[link[0]] - self.roles_b[link[1]]]
        return [
            ((i, j), (k, m))
            for (i, j), (k, m) in combinations(changed, 2)
            if (self.roles_a[i] - self.roles_a[k] - self.roles_b[j]) & self.roles_b[m]
            and (self.roles_a[k] - self.roles_a[i] - self.roles_b[m]) & self.roles_b[j]
        ]

    def swaps_in_line(self, phrases: Sequence[Phrase]) -> list[tuple[int, Phrase, Phrase]]:
        """Two phrases that have each other's neighbours, with how many of the four, the clearest first."""
        found = []
        for one, other in combinations(phrases, 2):
            if one[0][1] > other[0][1]:
                there, back = self.takes_place(one, other), self.takes_place(other, one)
                if sum(there + back) >= 3 or (there[0] and back[0]) or (there[1] and back[1]):
                    found.append((sum(there + back), one, other))
        return sorted(found, key=lambda swap: -swap[0])

    def are_listed(self, one: Phrase, other: Phrase) -> bool:
        """Whether they are items of one list, or describe one thing, so that their order says little."""
        (i, j), (k, m) = self.top(one), self.top(other)
        if self.own_roles_a[i] & self.own_roles_a[k] and self.roles_b[j] & self.roles_b[m]:
            return True
        in_a = _between(self.a, one[-1][0], other[0][0])
        in_b = _between(self.b, other[-1][1], one[0][1])
        return in_a <= self.joining and in_b <= self.joining and bool((in_a | in_b) - {","})

    def are_symmetric(self, one: Phrase, other: Phrase) -> bool:
        """Whether what stands between them holds both ways, as "met" does, or turns too, as "buy" into "sell"."""
        is_symmetric, are_converse = self.vocabulary.is_symmetric, self.vocabulary.are_converse
        first, last = sorted((one[-1][0], other[-1][0]))
        between = self.tokens_a[first + 1 : max(one[0][0], other[0][0])]
        content = [token for token in between if token.pos in ("VERB", "ADJ", "NOUN", "ADV") or is_symmetric(token, "")]
        preposition = next((token.norm for token in reversed(between) if token.pos == "ADP"), "")
        verbs = [i for i in range(first + 1, last) if self.tokens_a[i].pos == "VERB" and i in self.pair.partners]
        if len(verbs) == 1 and are_converse(self.tokens_a[verbs[0]], self.tokens_b[self.pair.partners[verbs[0]]]):
            return True
        return last > first and bool(content) and all(is_symmetric(token, preposition) for token in content)

    def reordered_sentences(self) -> list[int]:
        """Each token's root in A, if whole sentences changed places and kept their own words. Otherwise empty."""
        roots_a, roots_b = self.a.clauses.root_of, self.b.clauses.root_of
        counts = Counter(token.lemma for token in self.tokens_a)
        joined = sorted({(roots_a[i], roots_b[j]) for i, j in self.pair.anchors if counts[self.tokens_a[i].lemma] == 1})
        in_a, in_b = [root for root, _ in joined], [root for _, root in joined]
        return roots_a if len(set(in_a)) == len(set(in_b)) == len(joined) and in_b != sorted(in_b) else []

    def name_around(self, link: IndexPair) -> Phrase:
        """The word with the other parts of its name."""
        return tuple(
            (i, j)
            for i, j in self.pair.anchors
            if (i, j) == link
            or (self.tokens_a[i].dep == "compound" and (self.tokens_a[i].head, self.tokens_b[j].head) == link)
        )

    def signs(self, *phrases: Phrase) -> dict[str, float]:
        signs: dict[str, float] = defaultdict(float)
        for phrase in phrases:
            i, j = self.top(phrase)
            parts = {part for _, part in self.own_roles_a[i] | self.roles_b[j]}
            kinds = {self.tokens_a[i].pos, self.tokens_b[j].pos}
            stays = self.takes_place(phrase, phrase)
            edges = {_beside(self.a, phrase[0][0], -1), _beside(self.b, phrase[0][1], -1)}
            for name, value in (
                ("keeps its role", self.keeps_role(i, j)),
                ("keeps its part", bool({p for _, p in self.own_roles_a[i]} & {p for _, p in self.roles_b[j]})),
                ("keeps its left neighbour", stays[0]),
                ("keeps its right neighbour", stays[1]),
                ("opens a sentence", _EDGE in edges),
                ("subject or object", bool(parts & {DOER, DONE_TO})),
                ("describing", DESCRIBES in parts),
                ("in a list", "conj" in (self.tokens_a[i].dep, self.tokens_b[j].dep)),
                ("name", "PROPN" in kinds),
                ("verb", "VERB" in kinds),
                ("adjective", "ADJ" in kinds),
                ("adverb", "ADV" in kinds),
                ("number", "NUM" in kinds),
                ("one word", len(phrase) == 1),
            ):
                signs[name] += value / len(phrases)
        return signs

    def finding(self, kind: str, signs: dict[str, float], *phrases: Phrase) -> Finding:
        side = self.pair.swapped
        in_first = sorted([link[side] for link in phrase] for phrase in phrases)
        one, *other = (quote(self.pair.cues[side].parse, words) for words in in_first)
        reason = f"{one} {'has the opposite role' if kind == 'roles' else 'moves to another place'} in B"
        if other:
            reason = f"{one} and {other[0]} swap {'roles' if kind == 'roles' else 'places'}"
        a, b = (tuple(sorted(link[own] for phrase in phrases for link in phrase)) for own in (0, 1))
        return Finding(kind, "different", a, b, reason, phrases=phrases, signs=tuple(signs.items()))

    def swap(self, one: Phrase, other: Phrase, neighbours: int, in_trees: bool) -> Finding:
        listed = not in_trees and self.are_listed(one, other)
        signs = self.signs(one, other)
        between = _between(self.a, one[-1][0], other[0][0])
        signs |= {
            "in the trees": in_trees,
            "in the line": neighbours > 0,
            "all four neighbours": neighbours == 4,
            "two neighbours": neighbours == 2,
            "listed": listed,
            "side by side": between <= self.joining | _BRACKETING,
            "across a copula": bool(between) and between <= self.vocabulary.copulas,
            "change of voice": bool(self.revoiced),
        }
        mere_order = listed or signs["side by side"] or signs["across a copula"] or signs["keeps its role"] == 1
        is_clear = (in_trees and not signs["side by side"]) or (neighbours >= 3 and not mere_order)
        return self.finding("roles" if is_clear else "order", signs, one, other)

    def turned_round(self, link: IndexPair) -> bool:
        """Whether a word that did something now has it done to it, or the reverse, with the voice changed."""
        before, after = self.roles_a[link[0]], self.roles_b[link[1]]
        if before & after:
            return False
        others_before = set().union(*(roles for i, roles in enumerate(self.roles_a) if i != link[0]))
        others_after = set().union(*(roles for j, roles in enumerate(self.roles_b) if j != link[1]))
        for verb, part in before:
            reverse = Role(verb, DONE_TO if part == DOER else DOER)
            # The verb must have an object where the word does it: "they marry" and "they are married" agree.
            has_object = Role(verb, DONE_TO) in (others_before if part == DOER else others_after)
            if part in (DOER, DONE_TO) and verb in self.revoiced and reverse in after and has_object:
                return True
        return False


def out_of_order(phrases: Sequence[Phrase]) -> list[Phrase]:
    """The fewest words that must move to put the rest in order: all but a heaviest increasing subsequence."""
    best: list[tuple[int, tuple[int, ...]]] = []
    for place, phrase in enumerate(phrases):
        before = (best[earlier] for earlier in range(place) if phrases[earlier][0][1] < phrase[0][1])
        weight, chain = max(before, default=(0, ()))
        best.append((weight + len(phrase), (*chain, place)))
    staying = set(max(best, default=(0, ()))[1])
    return [phrase for place, phrase in enumerate(phrases) if place not in staying]


def find_shifts(pair: "PairAnalysis") -> Iterator[Finding]:
    """No word is in two of them."""
    if not ("roles" in pair.covers and pair.anchors):
        return
    structure = _Structure(pair)
    phrases, in_trees = structure.phrases(), structure.swaps_in_trees()
    if roots := structure.reordered_sentences():
        # Only what changed within a sentence counts.
        phrases, in_trees = [], [(x, y) for x, y in in_trees if roots[x[0]] == roots[y[0]]]
    used: set[IndexPair] = set()
    for neighbours, one, other in structure.swaps_in_line(phrases):
        if used.isdisjoint(one + other):
            used.update(one + other)
            confirmed = any(x in one and y in other for x, y in in_trees)
            if not structure.are_symmetric(one, other):
                yield structure.swap(one, other, neighbours, confirmed)
    for x, y in in_trees:
        one, other = structure.name_around(x), structure.name_around(y)
        if used.isdisjoint(one + other) and set(one).isdisjoint(other):
            used.update(one + other)
            if not structure.are_symmetric(one, other):
                yield structure.swap(one, other, 0, True)
    for link in pair.anchors if structure.revoiced else ():
        if link not in used and structure.turned_round(link):
            used.add(link)
            yield structure.finding("roles", structure.signs((link,)) | {"in the trees": 1}, (link,))
    rest = [kept for phrase in phrases if (kept := tuple(link for link in phrase if link not in used))]
    for phrase in out_of_order(rest):
        yield structure.finding("order", structure.signs(phrase), phrase)
