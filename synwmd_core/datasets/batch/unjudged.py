"""For each kind of score: why its number is no judgement. Each function returns an empty text if it is one."""

from collections.abc import Sequence

from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.warnings import NOT_ENGLISH
from synwmd_core.settings import Settings
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.parser import parse_texts


def of_similarity(warnings: Sequence[str]) -> str:
    return next((warning for warning in warnings if NOT_ENGLISH in warning), "")


def of_meaning(meaning: Meaning, settings: Settings) -> str:
    """A change that an exact rule found stands in any language."""
    if not meaning.is_foreign or meaning.relation != "unsure":
        return ""
    return f"{meaning.note} Set the language." if settings.is_english else meaning.note


def of_documents(comparison: DocumentComparison, scorer: Scorer) -> str:
    """One sentence that was not judged is enough, however well the others do."""
    if isinstance(comparison, AnswerCheck):
        return next((f"{claim.reason}." for claim in comparison.claims if not claim.is_judged), "")
    reasons = (of_meaning(match.meaning, scorer.settings) for match in comparison.matches if match.meaning)
    return next(filter(None, reasons), "") or _of_additions(comparison, scorer)


def _of_additions(comparison: DocumentComparison, scorer: Scorer) -> str:
    """A sentence without a partner has no ``Meaning`` that would tell, and yet the model gave its support."""
    added = [comparison.b.sentences[index] for match in comparison.matches if not match.a for index in match.b]
    texts = [sentence.wording.text for sentence in added if not sentence.is_exact]
    if not texts:
        return ""
    if not scorer.settings.is_english:
        return scorer.judge().language_warning
    if all(map(looks_english, parse_texts(texts, scorer.languages[1]))):
        return ""
    return f"A sentence that only B has {NOT_ENGLISH}. Set the language."
