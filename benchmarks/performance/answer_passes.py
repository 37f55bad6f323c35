"""The inference model's passes for a right and a faulty answer, with a source and with one ten times as long."""

import time
from itertools import product
from unittest.mock import patch

from benchmarks.quality import rated_data
from benchmarks.quality.meaning_data import records
from synwmd_core import compare_documents
from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.meaning.options import model_named


def main() -> None:
    articles = records(rated_data.data_folder(__doc__) / "qags" / "cnndm-dev.jsonl")
    right = " ".join(claim["text"] for claim in articles[0]["claims"])
    model = models.load(model_named())
    for count, answer in product((1, 10), (right, f"{right} She also runs a bakery.")):
        model.forget()
        with patch.object(model, "_classify", wraps=model._classify) as classify:
            started = time.perf_counter()
            check = compare_documents([article["source"] for article in articles[:count]], answer, one_way=True)
            seconds = time.perf_counter() - started
        assert isinstance(check, AnswerCheck)
        passes = sum(len(call.args[0]) for call in classify.call_args_list)
        print(f"{check.a.words:,} words: {passes} passes, {seconds:.1f} s. {check.summary}")


if __name__ == "__main__":
    main()
