"""Adds the multilingual embedding's rating curves to the default calibration, from translated STS-B train.

Each language with data gets its own curves. Those on all of them together serve any other language, and those on
pairs with one English side serve any two languages.
"""

from dataclasses import replace

from benchmarks.fitting.fit_calibration import scores
from benchmarks.quality import rated_data, translated_data
from synwmd_core.pairs.rating.curves import ANY_ONE, ANY_TWO, Calibration
from synwmd_core.pairs.rating.files import read_calibration, write_calibration
from synwmd_core.pairs.rating.fitting import fit_curve
from synwmd_core.pairs.scoring.scorer import DEFAULT_CALIBRATION
from synwmd_core.support.paths import asset

METHODS = ("synwmd", "hybrid", "mean-vector", "model-cosine")
_ONE = ("de", "es", "fr", "zh")
_EVERY = 4
_LEVEL = 0.815
"""About what leaving out a source gives in English."""


def main() -> None:
    data = rated_data.data_folder(__doc__)
    curves = []
    for method in METHODS:
        found = {}
        for language in ("en", *_ONE, *(f"en,{code}" for code in _ONE)):
            scorer = translated_data.scorer_for(language, method)
            found[language] = scores(scorer, translated_data.stsb(data, language, "train", _EVERY))
            if "," not in language:
                curves.append(fit_curve(scorer.settings, *found[language], _LEVEL))
        for kind, languages in ((ANY_ONE, _ONE), (ANY_TWO, [f"en,{code}" for code in _ONE])):
            similarities = [similarity for language in languages for similarity in found[language][0]]
            ratings = [rating for language in languages for rating in found[language][1]]
            curve = fit_curve(scorer.settings, similarities, ratings, _LEVEL)
            curves.append(replace(curve, scope={**curve.scope, "language": kind}))
    earlier = read_calibration(asset(DEFAULT_CALIBRATION))
    kept = [curve for curve in earlier.curves if curve.scope.get("embedding") != "multilingual"]
    write_calibration(Calibration((*kept, *curves), earlier.source), asset(DEFAULT_CALIBRATION))


if __name__ == "__main__":
    main()
