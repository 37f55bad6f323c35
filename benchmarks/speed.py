"""Four ratios of speed, both sides of each measured in turn in this run.

    python benchmarks/speed.py [--quick] [--json] [--data FOLDER] [--vectors spacy-lg|FILE]

Sentences come from STS-B where the public data is present, and are otherwise made from the bundled sample.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.performance.timing import Stopwatch, Work, in_turn, median_ratio
from benchmarks.performance.workload import Workload, distinct_sentences, load_workload
from benchmarks.quality.rated_data import add_data_option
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
Pairs = Sequence[tuple[str, str]]


def _figures(times: Mapping[str, Sequence[float]], rival: str, ratio: float, items: int = 1) -> Figures:
    """``items`` is the number of pairs or queries in a round."""
    return {
        "ratio": ratio,
        f"{rival}_ms": median(times[rival]) * 1000 / items,
        "ours_ms": median(times["ours"]) * 1000 / items,
        "rounds": len(times["ours"]),
    }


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

    def solving_only() -> list[float | None]:
        return [scorer.score(a, b).distance for a, b in prepared]

    def ours() -> list[float | None]:
        return [scorer.score(scorer.prepare(a), scorer.prepare(b)).distance for a, b in analysed]

    def theirs() -> list[float]:
        return [same.keyed.wmdistance(a, b) for a, b in tokens]

    difference = float(np.abs(np.array(solving_only()) - theirs()).max())
    if not difference <= TOLERANCE:
        raise SystemExit(f"The distances differ from gensim's by up to {difference:g}.")
    times = in_turn([{"gensim": theirs, "solving only": solving_only, "ours": ours}] * repeats)
    ratio = median_ratio(times["gensim"], times["ours"])
    return _figures(times, "gensim", ratio, len(pairs)) | {
        "ratio_with_preparing": ratio,
        "ratio_with_vectors_at_hand": median_ratio(times["gensim"], times["solving only"]),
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
    indexed, asked = texts[:INDEXED], texts[INDEXED : INDEXED + queries]
    with Stopwatch() as building:
        our_index = SearchIndex(scorer, [same.sentences[text] for text in indexed])
    their_index = WmdSimilarity([same.tokens[text] for text in indexed], same.keyed, num_best=TOP)
    their_distances, our_distances = {}, {}

    def theirs(query: str) -> None:
        their_distances[query] = [1 / similarity - 1 for _, similarity in their_index[same.tokens[query]]]

    def ours(query: str) -> None:
        our_distances[query] = np.array([hit.distance for hit in our_index.nearest(same.sentences[query], TOP)])

    times = in_turn({"gensim": partial(theirs, query), "ours": partial(ours, query)} for query in asked)
    for query in asked:
        if not np.allclose(our_distances[query], their_distances[query], rtol=0, atol=10 * TOLERANCE):
            raise SystemExit(f"The top {TOP} differ from gensim's for: {query}")
    return _figures(times, "gensim", median_ratio(times["gensim"], times["ours"])) | {
        "indexed": INDEXED,
        "solved_a_query": our_index.scored / queries,
        "building_s": building.seconds,
    }


def _floor(texts: Sequence[str], inputs: Sequence[EncoderInput]) -> None:
    """The two models alone: spaCy's pipeline with none of our records, and the encoder."""
    list(parser.pipeline(ENGLISH).pipe(texts, batch_size=FLOOR_BATCH))
    load_embedding("minilm").encode(inputs)


def _against_floor(work: Callable[[Pairs], object], batches: Sequence[Pairs]) -> Figures:
    """Each batch is a round. The floor gets each distinct sentence once, and our caches start empty."""

    def rounds() -> Iterator[dict[str, Work]]:
        for pairs in batches:
            texts = distinct_sentences(pairs)
            inputs = [encoder_input(parse) for parse in parser.parse_texts(texts)]
            clear_caches()
            yield {"floor": partial(_floor, texts, inputs), "ours": partial(work, pairs)}

    times = in_turn(rounds())
    return _figures(times, "floor", median_ratio(times["ours"], times["floor"]), len(batches[0]))


def batch_over_floor(workload: Workload, repeats: int) -> Figures:
    pairs = workload.spread(512)
    return _against_floor(score_pairs, [pairs] * repeats) | {"pairs": len(pairs)}


def pair_over_floor(workload: Workload, count: int) -> Figures:
    def explain(pairs: Pairs) -> None:
        [(a, b)] = pairs
        compare(a, b).to_dict()

    return _against_floor(explain, [[pair] for pair in workload.spread(count)]) | {"pairs": count}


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
    add_data_option(options)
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
