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
    """A's prompt and B's. B has A's unless it has its own."""
    prompt_b = settings.prompt if settings.prompt_b is None else settings.prompt_b
    return settings.prompt, prompt_b


def wholes_of(a: Parse, b: Parse, settings: Settings) -> list[WholeText]:
    """A and B as the model reads them, each with its prompt."""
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
    """(tokens, dimensions) Each token's part of the text's unit vector, which is the sum of the model's pieces."""
    assert whole.pieces is not None
    piece_spans = np.array(whole.offsets)
    token_spans = np.array([(token.start, token.end) for token in parse.tokens])
    # (tokens, pieces) Whether the two overlap.
    holds = (piece_spans[:, 0] < token_spans[:, 1:]) & (piece_spans[:, 1] > token_spans[:, :1])
    # A piece that is in no token, such as a prompt's, is shared by the tokens that the model read.
    was_read = np.asarray(holds.any(axis=1)) if holds.any() else np.ones(len(holds), bool)
    holds[:, ~holds.any(axis=0)] = was_read[:, None]
    parts = (holds / holds.sum(axis=0)) @ whole.pieces.astype(np.float64)
    scaled: Floats = parts / np.linalg.norm(parts.sum(axis=0))
    return scaled


def _estimated_shares(parse: Parse, other: WholeText, *, cosine: float, embedding: str, prompt: str | None) -> Floats:
    """(tokens,) From how far the score falls without each token. They sum to half of ``cosine``."""
    runs = np.array_split(np.arange(len(parse.tokens)), min(len(parse.tokens), _MOST_LEFT_OUT))
    texts = [parse.text[: parse.tokens[run[0]].start] + parse.text[parse.tokens[run[-1]].end :] for run in runs]
    sizes = np.array([len(run) for run in runs])
    loss_of_runs = cosine - _cosines(read_whole(texts, embedding, prompt), other)
    losses = np.repeat(loss_of_runs / sizes, sizes)
    # What no single token accounts for is spread evenly.
    rest = (cosine - losses.sum()) / len(losses)
    shares: Floats = (losses + rest) / 2
    return shares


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
            values_a, values_b = _values(terms.sum(axis=1) / 2), _values(terms.sum(axis=0) / 2)
            return Match(cosine, values_a, values_b, terms=tuple(map(tuple, terms.tolist())))
        prompt_a, prompt_b = prompts_for(settings)
        shares_a = _estimated_shares(a.parse, second, cosine=cosine, embedding=settings.embedding, prompt=prompt_a)
        shares_b = _estimated_shares(b.parse, first, cosine=cosine, embedding=settings.embedding, prompt=prompt_b)
        return Match(cosine, _values(shares_a), _values(shares_b), is_estimate=True)
