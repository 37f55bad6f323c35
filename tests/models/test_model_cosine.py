"""A model's own score, against sentence-transformers itself."""

import subprocess
import sys

import numpy as np
import pytest

from synwmd_core import SynWMDError, compare, score_pairs
from synwmd_core.models.embeddings import multilingual
from tests.optional import needs_torch

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
PAIRS = [
    ("DON'T press the Red button!", "Please do not touch  the 5ml ﬂask 🎉."),
    ("The weather in Paris", "Über Nacht fiel Schnee."),
    ("Unquestionably photosynthetic dragonflies hibernate. " * 50, "Insects sleep"),
]
pytestmark = needs_torch


def library(name):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(name))


def assert_is_its_score(model, embedding, exact=True, prompts=(None, None), **settings):
    batch = score_pairs(PAIRS, "model-cosine", embedding, **settings)
    for (a, b), scored in zip(PAIRS, batch, strict=True):
        x, y = (
            model.encode(text, prompt=own, normalize_embeddings=True) for text, own in zip((a, b), prompts, strict=True)
        )
        assert scored.similarity == pytest.approx(x @ y, abs=1e-4)
    for (a, b), scored in zip(PAIRS if exact else PAIRS[:2], batch, strict=False):
        found = compare(a, b, "model-cosine", embedding, **settings).to_dict()
        shares = sum(token["share"] for side in "ab" for token in found[side]["tokens"])
        assert (found["similarity"], shares) == pytest.approx((scored.similarity, scored.similarity), abs=1e-5)
        assert any("estimate" in warning for warning in found["warnings"]) != exact
        assert np.sum(found["terms"]) == pytest.approx(shares, abs=1e-5) if exact else "terms" not in found


@pytest.mark.parametrize(
    ("name", "embedding"),
    [
        (MINILM, "minilm"),
        (multilingual.MODEL.repository, "multilingual"),
        ("sentence-transformers/all-mpnet-base-v2", None),
    ],
)
def test_published_models(name, embedding):
    assert_is_its_score(library(name), embedding or f"hf:{name}")


def test_e5_with_its_prompts():
    name, prompts = "intfloat/e5-small-v2", ("query: ", "passage: ")
    assert_is_its_score(library(name), f"hf:{name}", prompts=prompts, prompt=prompts[0], prompt_b=prompts[1])


def variant(kind):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, LayerNorm, Pooling

    encoder = library(MINILM)[0]
    encoder.max_seq_length = 16
    pooling = Pooling(384, kind if kind in ("cls", "max", "lasttoken") else "mean")
    after = {"dense": [Dense(384, 32)], "norm": [LayerNorm(384)]}.get(kind, [])
    prompts = (
        {"prompts": {"ask": "question: ", "tell": "fact: "}, "default_prompt_name": "ask"} if kind == "mean" else {}
    )
    return SentenceTransformer(modules=[encoder, pooling, *after], **prompts)


@pytest.mark.parametrize("kind", ["cls", "max", "dense", "lasttoken", "norm"])
def test_other_pooling_and_layers(tmp_path, kind):
    (model := variant(kind)).save(str(tmp_path))
    assert_is_its_score(model, f"hf:{tmp_path}", exact=False)


def test_its_window_and_prompts_by_name_as_a_folder_and_as_an_object(tmp_path):
    (model := variant("mean")).save(str(tmp_path))
    for embedding in (f"hf:{tmp_path}", model):
        assert_is_its_score(model, embedding)
        assert_is_its_score(model, embedding, prompts=("", "fact: "), prompt="", prompt_b="tell")
        assert "A is longer than this model's window" in compare(*PAIRS[2], "model-cosine", embedding).warnings[0]
    assert compare(*PAIRS[0], embedding=model).similarity == pytest.approx(compare(*PAIRS[0]).similarity, abs=1e-4)
    assert "model-cosine" in compare(*PAIRS[0], "mean-vector", f"hf:{tmp_path}").warnings[0]
    with pytest.raises(SynWMDError, match="other processes"):
        score_pairs(PAIRS, embedding=model, workers=2)


def test_a_saved_bert_needs_no_pytorch(tmp_path):
    (model := variant("dense")).save(str(tmp_path))
    script = f"""
import sys
class Absent:
    def find_spec(name, *_):
        if name in ("torch", "transformers", "sentence_transformers"):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Absent)
from synwmd_core import compare
print(compare("Rain fell", "It snowed", "model-cosine", {f"hf:{tmp_path}"!r}).similarity)
"""
    printed = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout
    x, y = model.encode(["Rain fell", "It snowed"], normalize_embeddings=True)
    assert float(printed) == pytest.approx(x @ y, abs=1e-4)


def test_a_models_own_code_is_never_run(tmp_path):
    (tmp_path / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModel": "own.M"}}'
    )
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(SynWMDError, match="could not be loaded"):
        compare("Rain", "Snow", "model-cosine", f"hf:{tmp_path}")
    assert not (tmp_path / "ran").exists()
