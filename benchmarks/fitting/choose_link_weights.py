"""Chooses the twelve numbers of ``LinkWeights`` on XL-WA dev, one at a time, and prints them."""

import json
from statistics import fmean

from benchmarks.quality import rated_data, translated_data
from synwmd_core.pairs.alignment.features import side_of
from synwmd_core.pairs.alignment.multilingual import LinkWeights, links_across
from synwmd_core.pairs.alignment.relations import relations
from synwmd_core.text.links import link_score

_FACTORS = (0.5, 0.8, 1.25, 2.0)
_LEAST_GAIN = 0.0005


def main() -> None:
    data = rated_data.data_folder(__doc__)
    sets = [
        [
            (a := side_of(pair.a), b := side_of(pair.b), relations(a.cues.spellings, b.cues.spellings), pair.sure)
            for pair in translated_data.xlwa(data, code, "dev")
        ]
        for code in translated_data.LINKED
    ]

    def f1s(weights: LinkWeights) -> list[float]:
        return [
            link_score(([x[:2] for x in links_across(a, b, bits, weights)], sure) for a, b, bits, sure in pairs).f1
            for pairs in sets
        ]

    best = LinkWeights()
    reached, improved = fmean(f1s(best)), True
    while improved:
        improved = False
        for name in best._fields:
            for factor in _FACTORS:
                trial = best._replace(**{name: float(f"{getattr(best, name) * factor:.2g}")})
                if (found := fmean(f1s(trial))) > reached + _LEAST_GAIN:
                    best, reached, improved = trial, found, True
    print(json.dumps({"weights": best._asdict(), "f1": f1s(best)}))


if __name__ == "__main__":
    main()
