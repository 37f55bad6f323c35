"""What every embedding offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from synwmd_core.support.arrays import Flags, Floats
from synwmd_core.text.encoder_input import EncoderInput


@dataclass(frozen=True, slots=True, eq=False)
class Encoded:
    """One text's vectors, in float32."""

    vectors: Floats
    """(tokens, dimensions); zero for an unknown token."""
    known: Flags
    """(tokens,)"""
    unknown_length: float = 1.0
    """The length that an unknown word's vector is taken to have: that of a typical known one."""
    pooled: Floats | None = None
    """(dimensions,) A contextual model's mean over all pieces, special ones included."""
    shallow: Floats | None = None
    """(tokens, dimensions) An early layer, where a word still looks like itself: better for linking words."""

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (self.vectors, self.pooled, self.shallow) if array is not None)


class Embedding(Protocol):
    def encode(self, inputs: Sequence[EncoderInput]) -> list[Encoded]:
        """Vectors for every token of each text. A text's vectors do not depend on the rest of the batch."""
        ...
