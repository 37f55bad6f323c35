"""Parses and vectors written by hand, so that most tests need no model and can be checked on paper."""

import numpy as np

from synwmd_core.models.embeddings.base import Encoded
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.methods.flow_table import FlowRecipe, FlowTable
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.settings import Settings
from synwmd_core.text.tokens import Parse, Token
from synwmd_core.text.words import is_word


def parse(text, heads=None):
    """Tokens are split at spaces. Without heads, all hang from the first."""
    words, tokens, start = text.split(), [], 0
    for index, (word, head) in enumerate(zip(words, heads or [0] * len(words), strict=True)):
        dep = "ROOT" if head == index else "dep"
        end = start + len(word)
        tokens.append(
            Token(word, start, end, head=head, dep=dep, norm=word.lower(), is_word=is_word(word), lemma=word.lower())
        )
        start = end + 1
    return Parse(text, tuple(tokens), text, tuple((token.start, token.end) for token in tokens))


def sentence(text, vectors, heads=None):
    """``vectors`` maps words to vectors; a word that it lacks is unknown."""
    parsed, blank = parse(text, heads), np.zeros(len(next(iter(vectors.values()))))
    words = tuple(token.norm for token in parsed.tokens)
    rows = np.array([vectors.get(word, blank) for word in words], np.float32)
    return Sentence(parsed, words, Encoded(rows, np.array([word in vectors for word in words])))


def context(pageranks=None, counts=None, **settings):
    pageranks = pageranks or {}
    table = FlowTable(
        FlowRecipe(),
        sentences=9,
        pageranks=pageranks,
        sentence_counts=dict.fromkeys(pageranks, 1) | (counts or {}),
        neighbours={},
    )
    return Context(Settings(**{"subtree_weight": 1.0, **settings}), table)


def match(name, a, b, given=None):
    method, given = METHODS[name].method, given or context()
    return method.match(method.prepare(a, given), method.prepare(b, given), given)


def random_pair(seed):
    """Two random forests over a small vocabulary, with repeated and unknown words, and a context for them."""
    random = np.random.default_rng(seed)
    vocabulary = [f"w{number}" for number in range(14)]
    vectors = {word: random.normal(size=6) + 0.4 for word in vocabulary[:12]}

    def one():
        count = int(random.integers(1, 12))
        order, heads = random.permutation(count).tolist(), [0] * count
        for place, word in enumerate(order):
            heads[word] = order[random.integers(place)] if place and random.random() > 0.1 else word
        return sentence(" ".join(random.choice(vocabulary, count)), vectors, heads)

    pageranks = {word: float(random.uniform(0.8, 9)) for word in vocabulary}
    counts = {word: int(random.integers(10)) for word in vocabulary}
    return one(), one(), context(pageranks, counts, subtree_hops=int(random.integers(1, 4)), subtree_weight=0.7)
