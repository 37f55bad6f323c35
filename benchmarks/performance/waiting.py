"""Four waits, each as a ratio to a rival that takes turns with it.

python -m benchmarks.performance.waiting [--only PART ...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.machine import describe_machine
from benchmarks.performance.timing import Work, in_turn, median_ratio
from benchmarks.performance.workload import Workload, distinct_sentences, load_workload
from benchmarks.quality.rated_data import add_data_option
from synwmd_core import compare, score_pairs
from synwmd_core.models.embeddings import minilm
from synwmd_core.pairs.analysis.sentence import clear_caches
from synwmd_core.support import downloads, progress
from synwmd_core.text.parser import parse_texts

_PAIR = ("The doctor quickly examined the sick child.", "The ill child was quickly checked by a physician.")
_LINES = 2_500
_MODELS_ALONE = """
import sys, numpy, onnxruntime, spacy, tokenizers
parser, vocabulary, model, *texts = sys.argv[1:]
list(spacy.load(parser, exclude=["ner", "senter"]).pipe(texts))
tokenizer, session = tokenizers.Tokenizer.from_file(vocabulary), onnxruntime.InferenceSession(model)
tokenizer.no_padding()
for text in texts:
    ids = numpy.array([tokenizer.encode(text).ids])
    session.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})
"""

Figures = dict[str, float]


def _python(*arguments: str | Path) -> None:
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)


def _cold_compare() -> None:
    _python("-m", "synwmd_core", "compare", *_PAIR)


def _against(ours: Work, other: Work, rounds: int) -> Figures:
    times = in_turn([{"ours": ours, "other": other}] * (1 + rounds), warm_up=1)
    return {
        "ratio": round(median_ratio(times["ours"], times["other"]), 3),
        "ours_s": round(median(times["ours"]), 3),
        "other_s": round(median(times["other"]), 3),
    }


def cold_compare(_: Workload) -> Figures:
    """``synwmd compare`` in a new process, against a script that only loads and runs the parser and the encoder."""
    files = downloads.fetch_spacy(downloads.PARSER), *minilm.MODEL.fetch()
    return _against(_cold_compare, lambda: _python("-c", _MODELS_ALONE, *files, *_PAIR), rounds=7)


def second_search(workload: Workload) -> Figures:
    """``synwmd search`` in a file that it has searched before, against ``synwmd compare``, each in a new process."""
    queries = iter(workload.sentences[_LINES:])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "sentences.txt"
        file.write_text("\n".join(workload.sentences[:_LINES]), encoding="utf-8")
        return _against(lambda: _python("-m", "synwmd_core", "search", next(queries), file), _cold_compare, rounds=5)


def score_against_cosine(workload: Workload) -> Figures:
    """``score_pairs`` against sentence-transformers' cosine, which encodes each distinct sentence once.

    It needs the transformers extra.
    """
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")

    def ours() -> None:
        clear_caches()
        score_pairs(workload.pairs)

    def cosines() -> object:
        texts = distinct_sentences(workload.pairs)
        vectors = dict(zip(texts, model.encode(texts, normalize_embeddings=True), strict=True))
        return [vectors[a] @ vectors[b] for a, b in workload.pairs]

    return _against(ours, cosines, rounds=3)


def long_against_short(workload: Workload) -> Figures:
    """A pair of 400 words a side against one of 20. Each text is the workload's last sentences, cut to length."""
    parses = parse_texts([" ".join(texts) for texts in zip(*workload.pairs[-80:], strict=True)])
    word_ends = [[token.end for token in parse.tokens if token.is_word] for parse in parses]

    def explain(words: int) -> None:
        clear_caches()
        a, b = (parse.text[: ends[words - 1]] for parse, ends in zip(parses, word_ends, strict=True))
        compare(a, b).to_dict()

    return _against(lambda: explain(400), lambda: explain(20), rounds=15)


def main() -> None:
    parts = {part.__name__: part for part in (cold_compare, second_search, long_against_short, score_against_cosine)}
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--only", choices=list(parts), nargs="+")
    add_data_option(options)
    arguments = options.parse_args()
    workload = load_workload(arguments.data)
    with progress.listening(lambda label, fraction: None):
        result = {name: parts[name](workload) for name in arguments.only or parts}
    print(json.dumps(result | {"hardware": describe_machine()}))


if __name__ == "__main__":
    main()
