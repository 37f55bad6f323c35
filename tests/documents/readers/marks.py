"""What a comparison marks. That is settled before any edit is judged, so no inference model is needed."""

from synwmd_core.documents.compare import compare_texts
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings


class _MatchedError(Exception):
    pass


def unjudged(a, b):
    def stop(so_far):
        raise _MatchedError(so_far.comparison())

    try:
        return compare_texts(Scorer(Settings()), a, b, on_matched=stop)
    except _MatchedError as stopped:
        return stopped.args[0]


def is_marked(comparison):
    is_edited = any(x.status != "identical" or x.edits or x.layout or x.moved for x in comparison.matches)
    return is_edited or any(part.differs is not False for part in comparison.not_compared)
