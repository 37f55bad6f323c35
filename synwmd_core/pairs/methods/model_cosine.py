"""The score that the embedding's own model gives, and each word's part in it."""

import numpy as np

from synwmd_core.models.embeddings import registry
from synwmd_core.models.embeddings.pooling import WholeText
from synwmd_core.pairs.analysis.sentence import Sentence, read_whole
from synwmd_core.pairs.explanation import Match, WordValues
from synwmd_core.pairs.methods.base import Context, Score, clipped
from synwmd_core.pairs.methods.baselines import MeanVector
from synwmd_core.settings import Settings
from synwmd_core.support.arrays import Floats, unit_rows
from synwmd_core.text.tokens import Parse

_MOST_LEFT_OUT = 40
"""Of a longer text, runs of words are left out together."""


def prompts_for(settings: Settings) -> tuple[str | None, str | None]:
    return settings.prompt, settings.prompt if settings.prompt_b is None else settings.prompt_b


def wholes_of(a: Parse, b: Parse, settings: Settings) -> list[WholeText]:
    sides = zip((a, b), prompts_for(settings), strict=True)
    return [read_whole([parse.text], settings.embedding, prompt)[0] for parse, prompt in sides]


def _cosines(texts: list[WholeText], other: WholeText) -> Floats:
    units = unit_rows(np.array([whole.vector for whole in (*texts, other)]))
    cosines: Floats = units[:-1] @ units[-1]
    return cosines


def _similarity(cosine: float) -> float:
    """Unlike every other method's, it can be negative, as the model's is."""
    return cosine if cosine < 0 else clipped(cosine)


def _token_parts(parse: Parse, whole: WholeText) -> Floats:
    """(tokens, dimensions) They add up to the unit vector. Those that were read share the pieces in no token."""
    assert whole.pieces is not None
    offsets, spans = np.array(whole.offsets), np.array([(token.start, token.end) for token in parse.tokens])
    holds = (offsets[:, 0] < spans[:, 1:]) & (offsets[:, 1] > spans[:, :1])
    was_read = np.asarray(holds.any(axis=1) | (not holds.any()))
    holds[:, ~holds.any(axis=0)] = was_read[:, None]
    parts = (holds / holds.sum(axis=0)) @ whole.pieces.astype(np.float64)
    scaled: Floats = parts / np.linalg.norm(parts.sum(axis=0))
    return scaled


def _losses(parse: Parse, other: WholeText, cosine: float, embedding: str, prompt: str | None) -> Floats:
    """How far the score falls without each token."""
    runs = np.array_split(np.arange(len(parse.tokens)), min(len(parse.tokens), _MOST_LEFT_OUT))
    texts = [parse.text[: parse.tokens[run[0]].start] + parse.text[parse.tokens[run[-1]].end :] for run in runs]
    sizes = np.array([len(run) for run in runs])
    return np.repeat((cosine - _cosines(read_whole(texts, embedding, prompt), other)) / sizes, sizes)


def _values(shares: Floats) -> WordValues:
    return WordValues.of(range(len(shares)), np.full(len(shares), 1 / len(shares)), shares)


class ModelCosine:
    """A table of word vectors has no model of its own, and gives the cosine of its mean vectors."""

    def prepare(self, sentence: Sentence, context: Context) -> Sentence:
        return sentence

    def score(self, a: Sentence, b: Sentence, context: Context) -> Score:
        if registry.describe(context.settings.embedding).own_model is None:
            return Score(self.match(a, b, context).similarity)
        first, second = wholes_of(a.parse, b.parse, context.settings)
        return Score(_similarity(_cosines([first], second).item()))

    def match(self, a: Sentence, b: Sentence, context: Context) -> Match:
        settings = context.settings
        if registry.describe(settings.embedding).own_model is None:
            mean = MeanVector()
            return mean.match(mean.prepare(a, context), mean.prepare(b, context), context)
        first, second = wholes_of(a.parse, b.parse, settings)
        cosine = self.score(a, b, context).similarity
        if first.pieces is not None and second.pieces is not None:
            terms = _token_parts(a.parse, first) @ _token_parts(b.parse, second).T
            halves = _values(terms.sum(axis=1) / 2), _values(terms.sum(axis=0) / 2)
            return Match(cosine, *halves, terms=tuple(map(tuple, terms.tolist())))
        sides = zip((a.parse, b.parse), (second, first), prompts_for(settings), strict=True)
        losses = [_losses(parse, other, cosine, settings.embedding, prompt) for parse, other, prompt in sides]
        # What no single token accounts for is spread evenly, so that each sentence holds half.
        one, other = (_values((own + (cosine - own.sum()) / len(own)) / 2) for own in losses)
        return Match(cosine, one, other, is_estimate=True)
