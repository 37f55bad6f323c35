"""Seeded properties of the rules, on values that are joined at random."""

import random
import re
from itertools import combinations

import pytest

from synwmd_core.pairs.differences.findings import covering
from synwmd_core.pairs.differences.phrases import phrases_of
from synwmd_core.pairs.differences.quoting import quote
from synwmd_core.pairs.differences.runs import Difference
from synwmd_core.pairs.meaning.questions import Questions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

NUMBERS = (
    "0 1 5 30 007 0.5 .5 4.10 -3 +2 1,200 1/2 ¾ 0/0 10⁵ 1e9 2019 12:30 25:61 03/04/27 31/02/2020 3rd one twelve half"
)
UNITS = (
    "mg g kg lb pounds minutes hours hour days months m m² km mph Mb MB nM % percent °C °F degrees am pm UTC million k"
)
OTHERS = (
    "$ € £ USD and to - or per / a an by of at least most than not no between every twice daily May Monday ( ) , < ±"
)
PARTS = [NUMBERS.split(), NUMBERS.split(), UNITS.split(), UNITS.split(), OTHERS.split(), ["9" * 40, "٣", "²", "x", "?"]]


def random_texts(seed):
    chance = random.Random(seed)
    words = [chance.choice(chance.choice(PARTS)) for _ in range(chance.randint(2, 8))]
    other = [chance.choice(chance.choice(PARTS)) if chance.random() < 0.3 else word for word in words]
    return [f"Give {chance.choice(['  ', ' ', ' ', ''])[:1].join(own)} now." for own in (words, other)]


@pytest.mark.parametrize("first_seed", [0, 200])
def test_no_text_raises_and_every_other_word_is_listed(first_seed):
    scorer, pairs = Scorer(Settings()), [random_texts(seed) for seed in range(first_seed, first_seed + 200)]
    sentences = scorer.analyse([text for pair in pairs for text in pair])
    for a, b in zip(sentences[::2], sentences[1::2], strict=True):
        pair = scorer.context.analysis(a, b)
        wording = pair.wording()
        by_rule = [Difference(covering(found.a), covering(found.b)) for found in wording.changes]
        phrases = phrases_of(wording, by_rule)
        assert not any(one.overlaps(other) for one, other in combinations(phrases, 2)), (a.parse.text, b.parse.text)
        listed = [*by_rule, *phrases, *((found.a, found.b) for found in wording.equalities)]
        for side, cues in enumerate(pair.cues):
            assert all(all(placed.question) for placed in Questions(wording).whether_it_follows(side))
            assert all(quote(cues.parse, phrase[side]) for phrase in phrases)
            others = {token.norm for token in pair.tokens[1 - side]}
            new = {
                i for i, token in enumerate(cues.tokens) if token.norm not in others and re.search(r"\w", token.norm)
            }
            assert new <= {word for own in listed for word in own[side]}, (a.parse.text, b.parse.text)
