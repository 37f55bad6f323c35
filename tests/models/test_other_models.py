"""Small models with random weights, saved by transformers as users' models are."""

import json

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from synwmd_core import compare
from synwmd_core.errors import ModelError
from synwmd_core.models.embeddings import minilm
from synwmd_core.models.embeddings.contextual import ContextualEmbedding
from synwmd_core.models.inference import registry as models
from synwmd_core.text.encoder_input import encoder_input
from synwmd_core.text.parser import parse_texts
from tests.optional import needs_torch

LABELS = {0: "CONTRADICTION", 1: "NEUTRAL", 2: "ENTAILMENT"}
QUESTIONS = [("The rent is due on Monday.", "Rent is due."), ("Rain", "It is not raining at all, anywhere, today.")]


def saved(folder, kind="bert", head="AutoModel", with_tokenizer=True, **changes):
    import torch
    import transformers

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 48}
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=30522, initializer_range=0.3, **{"id2label": LABELS, **sizes, **changes}
    )
    model = getattr(transformers, head).from_config(config).eval()
    model.save_pretrained(folder)
    if with_tokenizer:
        file = str(minilm.MODEL.fetch()[0])
        transformers.PreTrainedTokenizerFast(tokenizer_file=file, unk_token="[UNK]").save_pretrained(folder)
    return model


def chances(model, questions):
    return np.array([answer[:3] for answer in model.answers(questions)])


def chances_by_transformers(model, tokenizer_file, question, with_segments):
    import torch

    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    pieces = tokenizer.encode(*question)
    segments = {"token_type_ids": torch.tensor([pieces.type_ids])} if with_segments else {}
    with torch.inference_mode():
        return model(torch.tensor([pieces.ids]), **segments).logits[0].softmax(0).numpy()


@needs_torch
@pytest.mark.parametrize(("kind", "segments"), [("bert", 2), ("roberta", 1), ("xlm-roberta", 1)])
def test_the_runner_agrees_with_transformers(tmp_path, kind, segments):
    model = saved(tmp_path, kind, "AutoModelForSequenceClassification", type_vocab_size=segments)
    expected = [chances_by_transformers(model, tmp_path / "tokenizer.json", x, segments > 1)[::-1] for x in QUESTIONS]
    assert chances(models.load(str(tmp_path)), QUESTIONS) == pytest.approx(np.array(expected), abs=1e-4)


@needs_torch
def test_the_pinned_deberta_agrees_with_transformers():
    from transformers import AutoModelForSequenceClassification

    _, tokenizer_file, weights = models.MODELS["fast"].files.fetch()
    model = AutoModelForSequenceClassification.from_pretrained(weights.parent, dtype="float32").eval()
    order = [model.config.label2id[label] for label in ("entailment", "neutral", "contradiction")]
    # Past 128 pieces, distances are told apart by their logarithm.
    questions = [*QUESTIONS, (" ".join(f"Clause {n} binds the tenant." for n in range(60)), "Clause 7 may bind him.")]
    expected = [
        chances_by_transformers(model, tokenizer_file, question, with_segments=False)[order] for question in questions
    ]
    assert chances(models.load(str(weights.parent)), questions) == pytest.approx(np.array(expected), abs=1e-4)
    assert np.log(chances(models.load("fast", is_trained=False), questions)) == pytest.approx(np.log(expected), abs=0.5)


@needs_torch
def test_a_user_names_an_inference_model(tmp_path):
    saved(tmp_path / "own", head="AutoModelForSequenceClassification")
    pair = "The bus is late", "The bus is delayed"
    own = compare(*pair, meaning=True, inference_model=str(tmp_path / "own")).meaning
    assert own.same != compare(*pair, meaning=True).meaning.same
    saved(tmp_path / "moods", head="AutoModelForSequenceClassification", id2label={0: "sad", 1: "glad"})
    with pytest.raises(ModelError, match="not an inference model"):
        compare(*pair, meaning=True, inference_model=str(tmp_path / "moods"))
    with pytest.raises(ModelError, match="cannot be loaded"):
        compare(*pair, meaning=True, inference_model=str(tmp_path))


@needs_torch
def test_other_layer_names_never_give_random_weights(tmp_path):
    saved(tmp_path)
    weights = load_file(tmp_path / "model.safetensors")
    save_file({f"tower.{name}": x for name, x in weights.items()}, tmp_path / "model.safetensors", {"format": "pt"})
    with pytest.raises(ModelError, match="they would be random"):
        compare("Rain", "Snow", embedding=f"hf:{tmp_path}")


@needs_torch
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "gpt2"}, "is a decoder"),
        ({"is_decoder": True}, "is a decoder"),
        ({"with_tokenizer": False}, "tokenizer"),
    ],
    ids=json.dumps,
)
def test_a_decoder_and_a_folder_without_a_tokenizer_are_refused(tmp_path, options, cause):
    saved(tmp_path, **options)
    with pytest.raises(ModelError, match=cause):
        compare("Rain", "Snow", embedding=f"hf:{tmp_path}")


def test_sentencepiece_does_not_make_two_unknown_emoji_one_word():
    tokenizer = Tokenizer.from_file(str(models.MODELS["fast"].files.fetch()[1]))
    unknown = tokenizer.token_to_id("[UNK]")
    assert unknown in tokenizer.encode("We 🫎").ids
    model = ContextualEmbedding(tokenizer, lambda ids, mask: [ids[..., None].astype(np.float32)], 99, unknown)
    (encoded,) = model.encode([encoder_input(parse) for parse in parse_texts(["We 🫎"])])
    assert encoded.known.tolist() == [True, False]
