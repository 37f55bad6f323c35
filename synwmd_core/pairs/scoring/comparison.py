"""One pair under the chosen method and, for the main methods, under both papers' methods as well."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.explanation import Correction, Explanation, Meaning
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.text.tokens import Parse

PAPER_METHODS = ("synwmd", "hybrid")


def methods_shown(method: str) -> list[str]:
    """The chosen method, and after a main one those of both papers."""
    return list(dict.fromkeys((method, *PAPER_METHODS))) if METHODS[method].is_main else [method]


def parameters_shown(method: str) -> frozenset[str]:
    return frozenset().union(*(METHODS[name].parameters for name in methods_shown(method)))


@dataclass(frozen=True)
class Explanations:
    """The explanations of one pair under several methods. The first is under the chosen method."""

    explanations: tuple[Explanation, ...]

    @property
    def main(self) -> Explanation:
        return self.explanations[0]

    @property
    def with_transport(self) -> Explanation | None:
        return next((item for item in self.explanations if item.match.transport and item.match.charges is None), None)

    @property
    def with_pairs(self) -> Explanation | None:
        return next((item for item in self.explanations if item.match.pairs is not None), None)

    @property
    def with_flows(self) -> Explanation:
        """The one whose word weights are drawn: the transport's, so that the bars agree with the plan."""
        return self.with_transport or self.main


@dataclass(frozen=True)
class Comparison(Explanations):
    """The explanations of a pair, with what it takes to score it again. ``scorer`` holds the pair's analysis."""

    scorer: Scorer
    a: Sentence
    b: Sentence

    def under(self, **changes: object) -> Explanation:
        """The pair with another method or parameter. The links stay, since they depend on neither."""
        scorer = self.scorer.varied(**changes)
        match = scorer.match(scorer.prepare(self.a), scorer.prepare(self.b))
        return replace(self.main, settings=scorer.settings, match=match, rated=scorer.rating(match.similarity))

    def with_meaning(self, options: MeaningOptions | None = None) -> "Comparison":
        """The same comparison with the meaning check's answer in each explanation."""
        [meaning] = self.scorer.check_meaning([(self.a, self.b)], options)
        return self.given(meaning, options)

    def given(self, meaning: Meaning, options: MeaningOptions | None = None) -> "Comparison":
        """With an answer that the check gave under these options, whose glossary may clear untranslated text."""
        own = self
        if self.main.match.discount and options and options.glossary:
            own = compare_sentences(self.scorer.beside_check(options), self.a, self.b, self.main.corrections)
        return replace(own, explanations=tuple(replace(item, meaning=meaning) for item in own.explanations))


def compare_sentences(scorer: Scorer, a: Sentence, b: Sentence, corrections: Sequence[Correction] = ()) -> Comparison:
    scorer = scorer.for_pair(a, b)
    return beside_the_papers(scorer.explain(a, b, corrections), scorer, a, b)


def beside_the_papers(main: Explanation, scorer: Scorer, a: Sentence, b: Sentence) -> Comparison:
    """The scorer's explanation of these sentences, and after it the others of ``methods_shown``."""
    comparison = Comparison(explanations=(main,), scorer=scorer, a=a, b=b)
    others = [comparison.under(method=method) for method in methods_shown(scorer.settings.method)[1:]]
    return replace(comparison, explanations=(comparison.main, *others))


def compare_pair(scorer: Scorer, a: str | Parse, b: str | Parse, corrections: Sequence[Correction] = ()) -> Comparison:
    first, second = scorer.analyse_pair(a, b, corrections)
    return compare_sentences(scorer, first, second, corrections)
