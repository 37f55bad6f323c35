"""The training script, on a tiny model with random weights and the real tokenizer."""

import json
import shutil
from random import Random

import numpy as np
import pytest

from benchmarks.quality.answers import assistants
from benchmarks.quality.meaning_data import records, revisions
from benchmarks.training.answers.assistants import all_records
from benchmarks.training.answers.records import Record
from benchmarks.training.examples import KINDS, OUTCOMES, write_examples
from benchmarks.training.revisions import DATA, differing, revision_examples
from synwmd_core.models.inference.adapter import Adapter
from synwmd_core.models.inference.entailment import EntailmentModel
from synwmd_core.models.inference.registry import FILES, MODELS
from tests.optional import IS_CI, needs_torch


@pytest.fixture(scope="module")
def examples():
    return revision_examples("revisions", Random(0))


@pytest.mark.parametrize(
    ("old", "new", "in_old", "in_new"),
    [
        ("Spare lithium cells", "Lithium cells", ["Spare"], []),
        ("at least 5 days", "more than 5 days", ["at least"], ["more than"]),
        ("每天三次", "每天两次", ["三"], ["两"]),
    ],
)
def test_only_the_edited_words_are_marked(old, new, in_old, in_new):
    spans = differing(old, new)
    assert [[text[slice(*span)] for span in own] for text, own in zip((old, new), spans, strict=True)] == [
        in_old,
        in_new,
    ]


def test_every_record_can_be_applied():
    for path in [*DATA.glob("revisions/*.jsonl"), *DATA.glob("translations/*.jsonl")]:
        for record in records(path):
            assert all(edit[0] in record["b"] for edit in record["changes"] + record["harmless"]), record
            assert all(kind in KINDS and relation in OUTCOMES for _, _, kind, relation, _ in record["changes"]), record


def test_every_answer_can_be_applied_and_none_is_measured():
    trained = all_records("answers") + all_records("translated-answers")
    for fields in trained:
        assert all(edit[0] in fields["answer"] for edit in fields["faults"] + fields.get("harmless", [])), fields
    assert not {tuple(fields["contexts"]) for fields in trained} & {tuple(item.source) for item in assistants()}


def test_a_wrong_result_is_no_fault_for_the_model_and_keeps_its_operands():
    fields = {
        "question": "How much more is Plus?",
        "contexts": ["Basic costs $8 for 5 seats.", "Plus costs $15."],
        "answer": "Sure! It is $7 more [2].",
        "faults": [["$7", "$9", "arithmetic"], ["more", "less", "contradiction"]],
        "remarks": ["Sure!"],
        "sums": [["$7", "15 - 8"]],
    }
    record = Record(fields)
    miscounted, reversed_ = (record.case(answer).example("test") for answer in record.faulty())
    [(result, (operands, _), _)] = miscounted.sums
    assert (miscounted.relation, miscounted.b[slice(*result)]) == ("backed", "$9")
    assert [miscounted.a[slice(*span)] for span in operands] == ["$8", "$15"]
    tagged = {tag: [reversed_.b[slice(*span)] for span in spans] for tag, spans in reversed_.tags.items()}
    assert (reversed_.relation, tagged["conflict"], tagged["cites"]) == ("denied", ["less"], ["2"])
    assert (tagged["remark"], tagged["unbacked"]) == (["[2]", "Sure!"], ["It is $7 less [2]."])


def test_no_measured_revision_is_trained_on(examples):
    trained = {text.lower() for example in examples for text in (example.a, example.b)}
    measured = {text.lower() for pair in revisions("dev") + revisions("test") for text in (pair.a, pair.b)}
    assert not trained & measured


@needs_torch
def test_a_stopped_run_ends_with_the_same_adapter_and_the_runner_agrees_with_it(examples, tmp_path, monkeypatch):
    if not IS_CI:
        pytest.importorskip("peft", reason="the extra for training is not installed")
    import torch
    from tokenizers import Tokenizer
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    from benchmarks.training import train
    from benchmarks.training.batches import batch_of, encode
    from benchmarks.training.network import Network

    config_file, tokenizer_file, _ = MODELS["fast"].files.fetch()
    sizes = {"hidden_size": 32, "pooler_hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = json.loads(config_file.read_bytes()) | sizes | {"num_hidden_layers": 1, "initializer_range": 0.3}
    folder = tmp_path / "tiny"
    DebertaV2ForSequenceClassification(DebertaV2Config(**config)).save_pretrained(folder)
    shutil.copy(tokenizer_file, folder)
    chosen = examples[:64]
    write_examples(chosen, tmp_path / "examples.gz")

    def run(name):
        options = ["--out", str(tmp_path / name), "--step", "8", "--rate", "0.02"]
        train.main([str(folder), str(tmp_path / "examples.gz"), *options])
        return Adapter(tmp_path / name)

    networks, loss = [], Network.loss

    def loss_until_stopped(network, batch):
        networks.append(network)
        if len(networks) == 4:
            raise KeyboardInterrupt
        return loss(network, batch)

    whole = run("whole")
    monkeypatch.setattr(train, "_SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(Network, "loss", loss_until_stopped)
    with pytest.raises(KeyboardInterrupt):
        run("stopped")
    assert list(tmp_path.glob("stopped.*.state"))
    assert run("stopped").digest == whole.digest

    # Without the rounding, which the runner leaves out for a model that is not shipped.
    for layer in networks[-1].modules():
        vars(layer).pop("forward", None)
    example = chosen[0]
    with torch.no_grad():
        answers, states = networks[-1](batch_of(encode([example], Tokenizer.from_file(str(tokenizer_file))), "cpu"))
        marks = networks[-1].marks(states[0]).sigmoid().numpy()[:, 0]
    files = [folder / name for name in FILES]
    [plain], [trained] = (EntailmentModel(files, adapter=own).run([example[:2]]) for own in (None, whole))
    assert trained[:3] == pytest.approx(answers[0, 0].exp().tolist(), abs=1e-3)
    assert plain[:3] != pytest.approx(trained[:3], abs=1e-2)
    assert np.allclose(trained.premise.marks, marks[1 : 1 + len(trained.premise.marks)], atol=1e-3)


@needs_torch
def test_an_eight_bit_layer_gives_nearly_the_outputs_and_gradients_of_the_exact_one():
    import torch

    from benchmarks.training.eight_bits import EightBitLayer

    torch.manual_seed(0)
    layer, weights = torch.nn.Linear(64, 32), torch.randn(2, 5, 32)
    # The rows differ a thousandfold in size, as the gradients of pieces do.
    sizes = torch.logspace(-3, 0, 5)[:, None]
    rows = torch.randn(2, 5, 64, requires_grad=True)
    exact, rounded = layer(rows), EightBitLayer(layer)(rows)
    gradients = [torch.autograd.grad(outputs, rows, weights * sizes)[0] / sizes for outputs in (exact, rounded)]
    assert torch.allclose(exact, rounded, atol=0.05)
    assert torch.allclose(*gradients, atol=0.05)
