"""Lists the words that English writes with capitals: names and acronyms.

The source is the vocabulary of DeBERTa-v3 (MIT licence), which holds each spelling's log probability in a large corpus.

    python -m benchmarks.fitting.build_capitals
"""

import gzip
import json
import math
from pathlib import Path

from huggingface_hub import hf_hub_download
from wordfreq import zipf_frequency

from synwmd_core.support.paths import asset
from synwmd_core.text.capitals import USUAL_SPELLINGS

_REPOSITORY = "cross-encoder/nli-deberta-v3-xsmall"
_REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
_NAME_RATIO = 8
"""Titles and the starts of sentences give ordinary words a capital too, so a name must have one far more often."""


def usual_spellings(vocabulary: list[tuple[str, float]]) -> list[str]:
    words: dict[str, dict[str, float]] = {}
    for piece, log_probability in vocabulary:
        if piece.startswith("▁") and piece[1:].isalpha() and len(piece) > 2:
            words.setdefault(piece[1:].lower(), {})[piece[1:]] = log_probability
    found = []
    for word, spellings in words.items():
        best = max(spellings, key=spellings.__getitem__)
        margin = spellings[best] - spellings.get(word, -math.inf)
        if margin > (math.log(_NAME_RATIO) if best.istitle() else 0) and zipf_frequency(word, "en") >= 2.5:
            found.append(best)
    return sorted(found)


def main() -> None:
    tokenizer = Path(hf_hub_download(_REPOSITORY, "tokenizer.json", revision=_REVISION))
    found = usual_spellings(json.loads(tokenizer.read_bytes())["model"]["vocab"])
    asset(USUAL_SPELLINGS).write_bytes(gzip.compress("\n".join(found).encode(), mtime=0))
    print(f"{len(found):,} spellings")


if __name__ == "__main__":
    main()
