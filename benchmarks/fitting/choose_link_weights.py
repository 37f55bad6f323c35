"""Chooses the twelve numbers of ``LinkWeights`` on XL-WA dev, one at a time, and prints them."""

import json
from statistics import fmean

from benchmarks.quality import rated_data, translated_data
from benchmarks.quality.rated_data import Linked
from synwmd_core.pairs.alignment.features import aligner_input
from synwmd_core.pairs.alignment.multilingual import LinkWeights, links_across
from synwmd_core.pairs.alignment.relations import relations
from synwmd_core.text.links import IndexPair, link_score

_FACTORS = (0.5, 0.8, 1.25, 2.0)
_LEAST_GAIN = 0.0005


class Example:
    def __init__(self, pair: Linked) -> None:
        self.a = aligner_input(pair.a)
        self.b = aligner_input(pair.b)
        self.relations = relations(self.a.cues.spellings, self.b.cues.spellings)
        self.gold = pair.sure

    def links(self, weights: LinkWeights) -> list[IndexPair]:
        return [(link.a, link.b) for link in links_across(self.a, self.b, self.relations, weights)]


def main() -> None:
    data = rated_data.data_folder(__doc__)
    sets = [[Example(pair) for pair in translated_data.xlwa(data, code, "dev")] for code in translated_data.LINKED]

    def f1s(weights: LinkWeights) -> list[float]:
        return [link_score((example.links(weights), example.gold) for example in examples).f1 for examples in sets]

    best = LinkWeights()
    best_f1 = fmean(f1s(best))
    improved = True
    while improved:
        improved = False
        for name in best._fields:
            for factor in _FACTORS:
                two_digits = float(f"{getattr(best, name) * factor:.2g}")
                trial = best._replace(**{name: two_digits})
                f1 = fmean(f1s(trial))
                if f1 > best_f1 + _LEAST_GAIN:
                    best = trial
                    best_f1 = f1
                    improved = True
    print(json.dumps({"weights": best._asdict(), "f1": f1s(best)}))


if __name__ == "__main__":
    main()
