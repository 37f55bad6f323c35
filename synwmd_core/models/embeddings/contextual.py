"""Word vectors from a model that reads word pieces in context."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from synwmd_core.models.embeddings.base import Encoded
from synwmd_core.support.arrays import Floats, Ints, row_lengths
from synwmd_core.text.encoder_input import EncoderInput

Network = Callable[[Ints, Ints], Sequence[Floats]]
"""From piece ids and their mask (rows, pieces) to the main layer and perhaps a shallow one (rows, pieces, dims).

If the main layer is not the last one, that comes third.
"""

_PIECES_PER_BATCH = 768


class _Window(NamedTuple):
    """A stretch of one text that fits the model, and the rows of its output that are used."""

    text: int
    ids: list[int]
    kept: slice


def prepared(tokenizer: Any) -> Any:
    """Set the tokenizer to read whole texts, in which "[SEP]" is text like any other."""
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    return tokenizer


@dataclass(frozen=True)
class ContextualEmbedding:
    """A word's vector is the mean of the pieces that overlap its characters.

    A text longer than ``window`` pieces is read in overlapping windows, so that every word counts.
    """

    tokenizer: Any
    """A ``tokenizers.Tokenizer`` with truncation and padding off."""
    network: Network
    window: int
    unknown_id: int | None
    padding_id: int = 0
    most_pieces: int | None = None
    """What the network can take, if it runs without PyTorch."""

    def encode(self, inputs: Sequence[EncoderInput]) -> list[Encoded]:
        pieces = [self.tokenizer.encode(wording.text) for wording in inputs]
        windows = [window for text, item in enumerate(pieces) for window in self._windows(text, item)]
        outputs: list[list[list[Floats]]] = [[] for _ in inputs]
        for window, layers in zip(windows, self._run(windows), strict=True):
            outputs[window.text].append(layers)
        encodings = []
        for wording, own_pieces, by_window in zip(inputs, pieces, outputs, strict=True):
            whole_layers = [np.concatenate(parts) for parts in zip(*by_window, strict=True)]
            encodings.append(self._pool(wording, own_pieces, whole_layers))
        return encodings

    def last_layer(self, rows: Sequence[list[int]]) -> list[Floats]:
        """For rows of piece ids that fit the network."""
        outputs = self._run([_Window(text=0, ids=ids, kept=slice(0, len(ids))) for ids in rows])
        return [layers[2] if len(layers) > 2 else layers[0] for layers in outputs]

    def _windows(self, text: int, pieces: Any) -> Iterator[_Window]:
        ids = pieces.ids
        if len(ids) <= self.window:
            yield _Window(text, ids, slice(0, len(ids)))
            return
        special = pieces.special_tokens_mask
        # The model's own marks, such as [CLS] and [SEP], go round every window.
        opening = ids[: special.index(0)]
        closing = ids[len(ids) - special[::-1].index(0) :]
        body = ids[len(opening) : len(ids) - len(closing)]
        room = self.window - len(opening) - len(closing)
        margin = room // 6
        step = room - 2 * margin
        for start in range(0, len(body), step):
            stop = min(start + step, len(body))
            left = max(0, min(start - margin, len(body) - room))
            row = opening + body[left : left + room] + closing
            shift = len(opening) - left
            # The first window also gives the opening marks, and the last the closing ones.
            kept_start = start + shift if start else 0
            kept_stop = stop + shift if stop < len(body) else len(row)
            yield _Window(text, row, slice(kept_start, kept_stop))

    def _run(self, windows: list[_Window]) -> list[list[Floats]]:
        results: list[list[Floats]] = [[] for _ in windows]
        # Batching by length wastes the least on padding.
        waiting = sorted(range(len(windows)), key=lambda index: -len(windows[index].ids))
        first = 0
        while first < len(waiting):
            width = len(windows[waiting[first]].ids)
            batch = waiting[first : first + max(1, _PIECES_PER_BATCH // width)]
            first += len(batch)
            ids = np.full((len(batch), width), self.padding_id, np.int64)
            mask = np.zeros_like(ids)
            for row, index in enumerate(batch):
                length = len(windows[index].ids)
                ids[row, :length] = windows[index].ids
                mask[row, :length] = 1
            layers = self.network(ids, mask)
            for row, index in enumerate(batch):
                results[index] = [layer[row, windows[index].kept] for layer in layers]
        return results

    def _pool(self, wording: EncoderInput, pieces: Any, layers: list[Floats]) -> Encoded:
        offsets, spans = np.array(pieces.offsets), np.array(wording.spans)
        # (tokens, pieces)
        overlap = (offsets[:, 0] < spans[:, 1:]) & (offsets[:, 1] > spans[:, :1])
        # All unknown characters share one piece, which would make any two emoji the same word. The rest of such a
        # word, perhaps only SentencePiece's mark for a space, does not tell them apart either.
        is_unknown_piece = np.array(pieces.ids) == self.unknown_id
        has_unknown_piece = overlap[:, is_unknown_piece].any(axis=1)
        overlap[has_unknown_piece] = False
        counts = overlap.sum(axis=1)
        weights = (overlap / np.maximum(counts, 1)[:, None]).astype(np.float32)
        return Encoded(
            vectors=weights @ layers[0],
            known=counts > 0,
            unknown_length=1.0 if counts.all() else float(row_lengths(layers[0]).mean()),
            pooled=layers[0].mean(axis=0),
            shallow=weights @ layers[1] if len(layers) > 1 else None,
        )
