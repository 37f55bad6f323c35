import pytest

from synwmd_core import compare
from synwmd_core.figures.pair.model_gap import gap_charts, gap_in_words
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.scoring.model_gap import word_gaps

PAIR = "The train to Leeds leaves at noon.", "The Leeds train departs at midday."


@pytest.mark.parametrize("method", [name for name, entry in EMBEDDING_METHODS.items() if not entry.reads_text_as_typed])
def test_the_words_parts_sum_to_the_gap(method, patchy_vectors):
    first, second = compare(*PAIR, method), compare(*PAIR, method, patchy_vectors)
    assert sum(found.gap for found in word_gaps(first, second)) == pytest.approx(first.similarity - second.similarity)
    charts = gap_charts(first, [second])
    assert sum(gap for chart in charts for _, gap in chart.table.rows) == pytest.approx(
        first.similarity - second.similarity
    )


def test_the_gap_is_laid_to_the_words_that_one_model_does_not_relate(tmp_path):
    def under(name, sofa):
        (tmp_path / name).write_text(f"4 4\nred 1 0 0 0\nold 0 1 0 0\ncouch 0 0 1 0\nsofa {sofa}\n")
        return compare("old red couch", "old red sofa", "wmd-cos", str(tmp_path / name))

    knowing, ignorant = under("knowing.txt", "0 0 1 0.1"), under("ignorant.txt", "0 0 0 1")
    gaps = word_gaps(knowing, ignorant)
    assert {(found.side, found.word) for found in gaps if abs(found.gap) > 1e-6} == {("a", 2), ("b", 2)}
    assert "higher than ignorant.txt, most of all for “couch” in A" in gap_in_words(knowing, ignorant)
    assert gap_in_words(knowing, knowing).endswith("score it alike.")
