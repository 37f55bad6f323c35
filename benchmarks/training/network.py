"""The inference model with a low-rank adapter, and heads that mark pieces, name the kind of change, and tag answers."""

import json
from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import load_file, save_file
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from benchmarks.training.batches import UNKNOWN, Batch
from benchmarks.training.examples import KINDS, TAGS

_WEIGHT_OF_MARKS = 0.1
"""For each piece. A pass has about ten times as much to learn from its pieces as from its answer."""
_WEIGHT_OF_KINDS = 0.3
_WEIGHTS_OF_TAGS = [1.2 if tag == "operand" else 0.6 if TAGS[tag] == "computed" else 0.3 for tag in TAGS]
"""Few examples have a sum, and its parts are the hardest to learn."""
_MOST_FOR_A_RARE_TAG = 4.0
_WEIGHT_OF_OPERANDS = 0.8
_WIDTH_OF_LINKS = 24
_DOUBT = 0.02
"""The share of labels that is taken to be wrong, so that no single one can pull hard."""


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, folder: Path, rank: int, layers: int | None) -> None:
        """``layers`` says how many are adapted, from the top. By default all are."""
        super().__init__()
        model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
        if list(model.config.id2label.values()) != ["entailment", "neutral", "contradiction"]:
            raise SystemExit("The model's labels must be entailment, neutral and contradiction, in that order.")
        depth = model.config.num_hidden_layers
        adapted = "|".join(map(str, range(depth - (layers or depth), depth)))
        targets = rf"pooler\.dense|.*\.layer\.({adapted})\..*\.(query_proj|value_proj|dense)"
        # With alpha equal to the rank, a weight changes by just the product of its two matrices.
        self.model = inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=targets), model)
        self.marks = torch.nn.Linear(model.config.hidden_size, 1)
        self.kinds = torch.nn.Linear(model.config.hidden_size, len(KINDS))
        self.tags = torch.nn.Linear(model.config.hidden_size, len(TAGS))
        # A result's vector from the first, times a number's from the second, says whether it is one of its operands.
        self.results, self.operands = (torch.nn.Linear(model.config.hidden_size, _WIDTH_OF_LINKS) for _ in range(2))
        torch.nn.init.zeros_(self.results.weight)
        # Few pieces are marked. Starting from even odds would spend the first steps on learning that.
        for head, log_odds in ((self.marks, -4.0), (self.tags, -2.0)):
            torch.nn.init.constant_(head.bias, log_odds)
            torch.nn.init.zeros_(head.weight)
        encoder = self.model.deberta.encoder
        with torch.no_grad():
            self.register_buffer("distances", encoder.get_rel_embedding(), persistent=False)
        # No example is seen more than a few times, so dropout would only cost time.
        self.eval()

    def trained(self) -> dict[str, torch.nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def forward(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        """(examples, 2, 3) The log chance of each answer in each direction, and (passes, pieces, width) the states."""
        self._keep_distances_within(batch.ids.shape[1])
        states = self.model.deberta(input_ids=batch.ids, attention_mask=batch.mask).last_hidden_state
        answers = self.model.classifier(self.model.pooler(states)).float().log_softmax(-1)
        return answers[batch.passes_of], states

    def _keep_distances_within(self, length: int) -> None:
        """Each layer would else work on all 512 distances between two pieces, of which a short text has few."""
        encoder, middle = self.model.deberta.encoder, len(self.distances) // 2
        reach = min(length, middle)
        encoder.get_rel_embedding = lambda: self.distances[middle - reach : middle + reach]
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = reach

    def loss(self, batch: Batch) -> torch.Tensor:
        """Summed over the examples."""
        answers, states = self(batch)
        both_ways = (answers[:, 0, :, None] + answers[:, 1, None, :]).exp()
        of_answers = sum(_surprise(both_ways, allowed) for allowed in (batch.allowed, batch.allowed_roughly)) / 2

        marks = self.marks(states).float().squeeze(-1)
        by_piece = functional.binary_cross_entropy_with_logits(marks, batch.marks.float(), reduction="none")
        # A long added clause is one change, and counts little more than one word does.
        marked = (batch.marks == 1).sum(dim=1, keepdim=True).clamp(min=1)
        weights = torch.where(batch.marks == 1, 3 / marked.sqrt(), 1.0) * (batch.marks != UNKNOWN)
        of_marks = (by_piece * weights).sum()

        kinds = self.kinds(states).float().transpose(1, 2)
        of_kinds = (functional.cross_entropy(kinds, batch.kinds, ignore_index=UNKNOWN, reduction="none") / marked).sum()
        tags = self.tags(states).float()
        of_tags = _of_tags(tags, batch.tags) + _WEIGHT_OF_OPERANDS * self._of_operands(states, tags, batch.sums)
        return of_answers + _WEIGHT_OF_MARKS * of_marks + _WEIGHT_OF_KINDS * of_kinds + of_tags

    def _of_operands(self, states: torch.Tensor, tags: torch.Tensor, sums: torch.Tensor) -> torch.Tensor:
        """The tag says whether any result needs a number, and the product corrects that for one result."""
        own, needed = (sums[:, :, 0] == 1).float(), sums[:, :, 1]
        results = own / own.sum(dim=2, keepdim=True).clamp(min=1) @ self.results(states)
        products = (results @ self.operands(states).transpose(1, 2)).float() / _WIDTH_OF_LINKS
        log_odds = products + tags[:, None, :, list(TAGS).index("operand")]
        by_piece = functional.binary_cross_entropy_with_logits(log_odds, needed.float(), reduction="none")
        known = needed != UNKNOWN
        return (by_piece * known / known.sum(dim=2, keepdim=True).clamp(min=1).sqrt()).sum()

    def load_adapter(self, path: Path) -> None:
        stored, names = load_file(path), {_stored_name(name): name for name in self.trained()}
        self.load_state_dict({names[name]: weights for name, weights in stored.items()}, strict=False)

    def save_adapter(self, path: Path) -> None:
        """In the format that ``synwmd_core/models/inference/adapter.py`` reads."""
        tensors = {}
        for name, weights in self.trained().items():
            tensors[_stored_name(name)] = weights.detach().half().cpu()
        heading = {"format": "synwmd-adapter", "version": 1, "kinds": KINDS, "tags": list(TAGS)}
        save_file(tensors, path, metadata={"synwmd": json.dumps(heading)})


def _stored_name(name: str) -> str:
    return name.removeprefix("model.").replace("lora_A.default.weight", "down").replace("lora_B.default.weight", "up")


def _of_tags(log_odds: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
    """A long answer counts more than a short one, but not in proportion. So does a tag that holds for many pieces."""
    by_piece = functional.binary_cross_entropy_with_logits(log_odds, tags.float(), reduction="none")
    known, tagged = ((counted).sum(dim=1, keepdim=True).clamp(min=1) for counted in (tags != UNKNOWN, tags == 1))
    weights = torch.where(tags == 1, (known / tagged).sqrt().clamp(max=_MOST_FOR_A_RARE_TAG), 1.0) / known.sqrt()
    return (by_piece * weights * (tags != UNKNOWN) * log_odds.new_tensor(_WEIGHTS_OF_TAGS)).sum()


def _surprise(chances: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
    """Cross-entropy of the allowed answers against all others, with smoothed labels."""
    inside = (chances * allowed).sum(dim=(1, 2)).clamp(min=1e-9)
    outside = (chances * ~allowed).sum(dim=(1, 2)).clamp(min=1e-9)
    return -((1 - _DOUBT) * inside.log() + _DOUBT * outside.log()).sum()
