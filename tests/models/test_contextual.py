from dataclasses import replace

import numpy as np
import pytest

from synwmd_core import compare
from synwmd_core.errors import InputError, ModelError
from synwmd_core.models.embeddings import transformer
from synwmd_core.models.embeddings.base import Encoded
from synwmd_core.models.embeddings.registry import load_embedding
from synwmd_core.models.embeddings.whitening import fit_whitening, read_whitening
from synwmd_core.text.encoder_input import encoder_input
from synwmd_core.text.parser import parse_texts
from tests.optional import needs_torch
from tests.paths import STORED

TORCH_MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def inputs(*texts):
    return [encoder_input(parse) for parse in parse_texts(texts)]


def layers_of(model, text):
    ids = np.array([model.tokenizer.encode(text).ids])
    return model.network(ids, np.ones_like(ids))[0][0]


def test_a_word_is_the_mean_of_its_pieces():
    model = load_embedding("minilm")
    assert model.tokenizer.encode("a snowboarder").tokens == ["[CLS]", "a", "snow", "##board", "##er", "[SEP]"]
    (encoded,), pieces = model.encode(inputs("a snowboarder")), layers_of(model, "a snowboarder")
    assert encoded.vectors[1] == pytest.approx(pieces[2:5].mean(axis=0), abs=1e-5)
    assert encoded.pooled == pytest.approx(pieces.mean(axis=0), abs=1e-5)


def test_vectors_do_not_depend_on_the_batch():
    model, batch = load_embedding("minilm"), inputs("Dogs bark.", "A much longer sentence pads the first one out.")
    assert model.encode(batch)[0].vectors == pytest.approx(model.encode(batch[:1])[0].vectors, abs=1e-5)


@pytest.mark.parametrize("length", [9, 10, 11, 16, 17, 50])
def test_windows_return_every_piece_once_and_in_order(length):
    model = replace(load_embedding("minilm"), window=12, network=lambda ids, mask: [ids[..., None].astype(np.float32)])
    (wording,) = inputs(" ".join(str(number) for number in range(length)))
    ids, (encoded,) = model.tokenizer.encode(wording.text).ids, model.encode([wording])
    assert encoded.vectors[:, 0].tolist() == ids[1:-1]
    assert encoded.pooled[0] == pytest.approx(np.mean(ids))


def test_the_last_of_400_long_words_counts():
    start = "unquestionably photosynthetic dragonflies hibernate " * 99 + "near the old"
    found = compare(f"{start} river", f"{start} piano")
    assert len(found.match.a.words) == 400
    assert found.similarity < 1
    assert max(found.match.transport.plan, key=lambda flow: flow.paid).a == 399


def test_unknown_characters_are_not_all_one_word():
    assert compare("🎉", "😢").similarity < 0.2
    assert compare("🎉", "🎉").similarity == 1


@needs_torch
def test_the_hf_path_agrees_with_onnx():
    batch = inputs("The snowboarder can't stop.", "Rain")
    for theirs, ours in zip(
        *(load_embedding(name).encode(batch) for name in (f"hf:{TORCH_MINILM}", "minilm")), strict=True
    ):
        assert theirs.vectors == pytest.approx(ours.vectors, abs=1e-4)
        assert theirs.shallow == pytest.approx(ours.shallow, abs=1e-4)
    scores = [
        compare("A dog barks.", "The puppy yaps.", embedding=name).similarity
        for name in (f"hf:{TORCH_MINILM}", "minilm")
    ]
    assert scores[0] == pytest.approx(scores[1], abs=1e-5)


@needs_torch
def test_first_last_and_sentence_bert_against_transformers_itself(tmp_path):
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(TORCH_MINILM), AutoModel.from_pretrained(TORCH_MINILM)
    with torch.inference_mode():
        a, b = (
            model(**tokenizer(text, return_tensors="pt"), output_hidden_states=True)
            for text in ("Dogs bark!", "A hound howls.")
        )
    cosine = torch.cosine_similarity(a.last_hidden_state.mean(1), b.last_hidden_state.mean(1)).item()
    assert compare("Dogs bark!", "A hound howls.", "mean-vector").similarity == pytest.approx(cosine, abs=1e-5)
    tokenizer.save_pretrained(tmp_path)
    model.save_pretrained(tmp_path)
    (encoded,) = transformer.load(str(tmp_path), first_last=True).encode(inputs("Dogs bark!"))
    assert encoded.vectors == pytest.approx(((a.hidden_states[1] + a.hidden_states[-1]) / 2)[0, 1:-1].numpy(), abs=1e-5)


@needs_torch
def test_a_folder_without_a_model(tmp_path):
    with pytest.raises(ModelError, match=r"could not be loaded .* hf:FOLDER"):
        compare("a", "b", embedding=f"hf:{tmp_path}")


def test_without_pytorch_the_install_command_is_given(monkeypatch):
    monkeypatch.setattr(transformer, "is_installed", lambda: False)
    with pytest.raises(ModelError, match=r'pip install "\.\[transformers\]"'):
        compare("a", "b", embedding="simcse")


def test_whitening_gives_the_identity_covariance_and_survives_its_file(tmp_path):
    random = np.random.default_rng(0)
    vectors = (random.normal(size=(500, 3)) @ [[2, 1, 0], [0, 1, 1], [0, 0, 3]] + 7).astype(np.float32)
    whitening = fit_whitening([vectors[:100], vectors[100:]])
    white = whitening.apply(Encoded(vectors, np.ones(500, bool))).vectors
    assert white.T @ white / 500 == pytest.approx(np.eye(3), abs=0.02)
    whitening.save(tmp_path / "w.npz")
    assert read_whitening(tmp_path / "w.npz").id == whitening.id
    with pytest.raises(InputError, match="for 3 dimensions and the embedding has 384"):
        compare("a", "b", whitening=tmp_path / "w.npz")
    with pytest.raises(InputError, match="at least 6 words"):
        fit_whitening([vectors[:4]])


def test_a_whitening_of_format_1_opens_whole():
    whitening = read_whitening(STORED / "whitening-1.npz")
    assert (whitening.mean.tolist(), whitening.matrix.tolist()) == ([1, 2], [[1, 0.5], [0, 2]])
