"""Four ratios of speed, both sides of each measured in turn in this run.

    python benchmarks/speed.py [--quick] [--json] [--data FOLDER] [--vectors spacy-lg|FILE]

Sentences come from STS-B where the public data is present, and are otherwise made from the bundled sample.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.performance.workload import Workload, add_data_argument, load_workload
from synwmd_core import compare, score_pairs
from synwmd_core.datasets.search.index import SearchIndex
from synwmd_core.models.embeddings.registry import load_embedding
from synwmd_core.pairs.analysis.sentence import Sentence, clear_caches
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.text import parser
from synwmd_core.text.encoder_input import EncoderInput, encoder_input
from synwmd_core.text.language import ENGLISH

INDEXED = 10_000
TOP = 10
TOLERANCE = 1e-6
FLOOR_BATCH = 64

Figures = dict[str, Any]


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


class SameWords:
    """Our sentences and gensim's, with the same known tokens and the same vectors."""

    def __init__(self, scorer: Scorer, texts: Sequence[str]) -> None:
        from gensim.models import KeyedVectors

        self.sentences: dict[str, Sentence] = {}
        self.tokens: dict[str, list[str]] = {}
        vectors = {}
        for text, sentence in zip(texts, scorer.analyse(texts), strict=True):
            words = scorer.context.words_of(sentence)
            # gensim drops unknown words and we keep them, so only sentences without any can be compared.
            if sentence.encoded.known[words].all():
                self.sentences[text] = sentence
                self.tokens[text] = [sentence.words[word] for word in words]
                vectors.update({sentence.words[word]: sentence.encoded.vectors[word] for word in words})
        self.keyed = KeyedVectors(len(next(iter(vectors.values()))))
        self.keyed.add_vectors(list(vectors), np.array(list(vectors.values())))
        self.keyed.fill_norms()


def wmd_vs_gensim(scorer: Scorer, same: SameWords, workload: Workload, repeats: int) -> Figures:
    """Like for like: both sides pick, weight and normalise the words' vectors for every pair.

    ``ratio_with_vectors_at_hand`` leaves that out on our side, as a batch or an index does. gensim has no such form.
    """
    pairs = [(a, b) for a, b in workload.pairs if a in same.tokens and b in same.tokens]
    analysed = [(same.sentences[a], same.sentences[b]) for a, b in pairs]
    prepared = [(scorer.prepare(a), scorer.prepare(b)) for a, b in analysed]
    tokens = [(same.tokens[a], same.tokens[b]) for a, b in pairs]

    def ours() -> list[float | None]:
        return [scorer.score(a, b).distance for a, b in prepared]

    def with_preparing() -> list[float | None]:
        return [scorer.score(scorer.prepare(a), scorer.prepare(b)).distance for a, b in analysed]

    def theirs() -> list[float]:
        return [same.keyed.wmdistance(a, b) for a, b in tokens]

    difference = float(np.abs(np.array(ours()) - theirs()).max())
    if not difference <= TOLERANCE:
        raise SystemExit(f"The distances differ from gensim's by up to {difference:g}.")
    rounds = [(timed(theirs)[0], timed(ours)[0], timed(with_preparing)[0]) for _ in range(repeats)]
    like_for_like = _ratio([(gensim, whole) for gensim, _, whole in rounds], "gensim", len(pairs))
    return like_for_like | {
        "ratio_with_preparing": like_for_like["ratio"],
        "ratio_with_vectors_at_hand": median(gensim / solving for gensim, solving, _ in rounds),
        "pairs": len(pairs),
        "largest_difference": difference,
    }


def search_vs_gensim(scorer: Scorer, same: SameWords, queries: int) -> Figures:
    """Neither side's time includes building its index. No query is in the index."""
    from gensim.similarities import WmdSimilarity

    texts = list(same.tokens)
    texts = [texts[place] for place in np.random.default_rng(0).permutation(len(texts))]
    if len(texts) < INDEXED + queries:
        raise SystemExit(f"Only {len(texts):,} sentences have no unknown word. Use vectors that know more words.")
    building, index = timed(SearchIndex, scorer, [same.sentences[text] for text in texts[:INDEXED]])
    theirs = WmdSimilarity([same.tokens[text] for text in texts[:INDEXED]], same.keyed, num_best=TOP)
    rounds = []
    for query in texts[INDEXED : INDEXED + queries]:
        their_time, expected = timed(theirs.__getitem__, same.tokens[query])
        our_time, hits = timed(index.nearest, same.sentences[query], TOP)
        distances = [1 / similarity - 1 for _, similarity in expected]
        if not np.allclose([hit.distance for hit in hits], distances, rtol=0, atol=10 * TOLERANCE):
            raise SystemExit(f"The top {TOP} differ from gensim's for: {query}")
        rounds.append((their_time, our_time))
    solved = index.scored / queries
    return _ratio(rounds, "gensim", 1) | {"indexed": INDEXED, "solved_a_query": solved, "building_s": building}


def _floor(texts: Sequence[str], inputs: Sequence[EncoderInput]) -> None:
    """The two models alone: spaCy's pipeline with none of our records, and the encoder."""
    list(parser.pipeline(ENGLISH).pipe(texts, batch_size=FLOOR_BATCH))
    load_embedding("minilm").encode(inputs)


def _against_floor(pairs: Sequence[tuple[str, str]], work: Callable[[], object]) -> tuple[float, float]:
    """The floor gets each distinct sentence once, so that our cache earns nothing; ours starts with it empty."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    inputs = [encoder_input(parse) for parse in parser.parse_texts(texts)]
    floor = timed(_floor, texts, inputs)[0]
    clear_caches()
    return floor, timed(work)[0]


def batch_over_floor(workload: Workload, repeats: int) -> Figures:
    pairs = workload.spread(512)
    rounds = [_against_floor(pairs, lambda: score_pairs(pairs)) for _ in range(repeats)]
    return _ratio(rounds, "floor", len(pairs)) | {"pairs": len(pairs)}


def pair_over_floor(workload: Workload, count: int) -> Figures:
    def one(a: str, b: str) -> tuple[float, float]:
        return _against_floor([(a, b)], lambda: compare(a, b).to_dict())

    return _ratio([one(a, b) for a, b in workload.spread(count)], "floor", 1) | {"pairs": count}


def _ratio(rounds: Sequence[tuple[float, float]], other: str, items: int) -> Figures:
    """``rounds`` are (the other's seconds, ours). The ratio is the median over the rounds."""
    return {
        "ratio": median(theirs / ours if other == "gensim" else ours / theirs for theirs, ours in rounds),
        f"{other}_ms": median(theirs for theirs, _ in rounds) * 1000 / items,
        "ours_ms": median(ours for _, ours in rounds) * 1000 / items,
        "rounds": len(rounds),
    }


def measure(workload: Workload, vectors: str, quick: bool) -> Figures:
    score_pairs(workload.spread(32))
    compare(*workload.pairs[0])
    details = {
        "batch_over_floor": batch_over_floor(workload, 3 if quick else 7),
        "pair_over_floor": pair_over_floor(workload, 60 if quick else 300),
    }
    scorer = Scorer(Settings(method="wmd-l2", embedding=vectors))
    same = SameWords(scorer, workload.sentences)
    details["wmd_vs_gensim"] = wmd_vs_gensim(scorer, same, workload, 3 if quick else 9)
    details["search_vs_gensim"] = search_vs_gensim(scorer, same, 3 if quick else 9)
    ratios = {name: round(figures.pop("ratio"), 3) for name, figures in details.items()}
    return ratios | {"details": details | {"data": workload.name, "vectors": vectors}}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--quick", action="store_true", help="fewer repeats")
    options.add_argument("--json", action="store_true", help="print one object with the ratios and their details")
    options.add_argument("--vectors", default="spacy-lg", help="the static embedding to compare with gensim on")
    add_data_argument(options)
    arguments = options.parse_args()
    load_embedding(arguments.vectors)
    with progress.listening(lambda label, fraction: None):
        figures = measure(load_workload(arguments.data), arguments.vectors, arguments.quick)
    if arguments.json:
        print(json.dumps(figures))
    else:
        details = figures.pop("details")
        print("\n".join(f"{name:<18}{ratio:>10.2f}   {details[name]}" for name, ratio in figures.items()))


if __name__ == "__main__":
    main()
