"""What a user may choose of the meaning check."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from synwmd_core.differences.glossary import Glossary
from synwmd_core.errors import InputError

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


@dataclass(frozen=True)
class MeaningOptions:
    model: str = DEFAULT_MODEL
    """The inference model: a folder, or a name on huggingface.co."""
    glossary: Glossary = field(default_factory=Glossary)


def meaning_options(
    meaning: object, glossary: Iterable[Iterable[str]] | None = None, inference_model: str | None = None
) -> MeaningOptions | None:
    """From the keywords of the public functions. None if the check is not wanted."""
    if not isinstance(meaning, bool):
        raise InputError("“meaning” switches the meaning check on or off. Give true or false.")
    if not meaning:
        if glossary is not None or inference_model is not None:
            raise InputError("A glossary or an inference model belongs to the meaning check. Switch “meaning” on.")
        return None
    if isinstance(glossary, str | bytes | Mapping) or not isinstance(glossary or (), Iterable):
        raise InputError('The glossary is not a list of groups. Write it as [["Buyer", "Purchaser"]].')
    return MeaningOptions(str(inference_model or DEFAULT_MODEL), Glossary.of(glossary or ()))
