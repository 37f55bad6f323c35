import csv
import io
import json

import pytest

from synwmd_core import compare, compare_documents, score_pairs
from synwmd_core.figures.pair.formulas import working
from synwmd_core.figures.pair.steps import receipt_blocks, step_blocks
from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.scoring.comparison import compare_pair
from synwmd_core.pairs.scoring.narration import why
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from tests.paths import TESTS

pytestmark = pytest.mark.release

CASE = TESTS / "cases" / "gates" / "untranslated-copy.csv"
_, COPY, TRANSLATION = csv.reader(CASE.read_text("utf-8").splitlines())
MESSAGE = "B is left untranslated, in German, so the similarity is 0."


@pytest.mark.parametrize("method", EMBEDDING_METHODS)
def test_a_copy_never_outscores_its_translation_and_says_why(method):
    scorer = Scorer(Settings(method=method).updated({"language": "de,en"}))
    comparison, translation = compare_pair(scorer, *COPY), scorer.compare(*TRANSLATION)
    for copy in comparison.explanations:
        assert (copy.similarity, why(copy), working(copy)[-1][1]) == (0, MESSAGE, "0.000")
    assert (comparison.main.rating or 0) <= (translation.rating or 0)
    assert MESSAGE in comparison.main.warnings and translation.match.discount is None
    assert "left untranslated" in str([*receipt_blocks(comparison), *step_blocks(comparison)])


def test_a_plain_score_finds_it_without_aligning_the_pair(cli, monkeypatch):
    monkeypatch.delattr(AlignedPair, "__init__")
    status, output, _ = cli("score", CASE, "--language", "de,en")
    copy, translation = csv.DictReader(io.StringIO(output))
    assert status == 0 and float(copy["similarity"]) == 0 < float(translation["similarity"])
    assert float(copy["rating"]) < float(translation["rating"])


def test_an_untranslated_part_costs_its_share_from_either_side_and_the_receipt_adds_up():
    pair = "Wait, then turn the key to the left.", "Warten Sie, then turn the key to the left."
    found = compare(*pair, language="en,de", method="itemised")
    assert found.similarity == pytest.approx(found.to_dict()["untranslated"]["similarity_before"] * 2 / 9)
    assert found.similarity == pytest.approx(compare(*pair[::-1], language="de,en", method="itemised").similarity)
    points = sum(charge.points for charge in found.charges)
    assert points == pytest.approx(5 - 5 * found.similarity)
    assert points == pytest.approx(sum(found.match.a.shares) + sum(found.match.b.shares))


def test_a_term_that_the_glossary_keeps_has_its_similarity_for_every_caller(cli, tmp_path):
    pair, options = ("Save", "Save"), {"language": "en,de", "glossary": [["Save", "Save"]]}
    assert compare(*pair, language="en,de").similarity == 0
    [scored] = score_pairs([pair], meaning=True, **options)
    for found in (compare(*pair, meaning=True, **options), scored, *compare_documents(*pair, **options).matches):
        assert found.meaning.relation == "same" and found.similarity > 0.9
    (file := tmp_path / "terms.txt").write_text("Save = Save\n")
    printed = json.loads(cli("compare", *pair, "--language", "en,de", "--meaning", "--glossary", file, "--json")[1])
    assert printed["similarity"] > 0.9 and not printed["warnings"]


def test_the_same_text_can_be_in_doubt_or_lack_a_required_term():
    def relation(text, **options):
        return compare(text, text, language="en,de", meaning=True, **options).meaning.relation

    assert [relation("Status"), relation("Support")] == ["same", "unsure"]
    assert relation("Status", glossary=[["en:status", "de:Zustand"]]) == "different"
