"""What a scorer has to borrow or do without, in words for its reader."""

from collections.abc import Iterator

from synwmd_core.pairs.rating.curves import kind_of_pair
from synwmd_core.pairs.scoring.scorer import Scorer


def provenance(scorer: Scorer) -> Iterator[str]:
    embedding, settings = scorer.embedding, scorer.settings
    for language in dict.fromkeys(scorer.languages):
        if language.pipeline is None:
            yield f"There is no parser for {language.title}, so it has no trees, and each word stands alone."
    if scorer.context.by_frequency and "flow" in scorer.parameters:
        yield "There is no flow table for these texts, so word weights come from wordfreq's frequencies."
    if not settings.is_english:
        if embedding.name != settings.default_embedding:
            yield "The rule for word links is borrowed from the multilingual embedding."
    elif "links" not in embedding.fitted:
        lender = "MiniLM" if embedding.is_contextual else "spaCy large"
        yield f"The weights for word links are borrowed from {lender}."
    has_own_prices = "prices" in embedding.fitted and (settings.whitening == "none" or not embedding.is_contextual)
    if scorer.entry.is_rating and not (has_own_prices and settings.is_english):
        yield "The prices of the charges are borrowed from another embedding, on English."
    if scorer.curve and scorer.curve.scope.get("language") == kind_of_pair(settings):
        yield "The rating is borrowed from German, Spanish, French and Chinese pairs."
