"""What a user may choose of the meaning check."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from synwmd_core.errors import InputError
from synwmd_core.models.inference.registry import shipped_name
from synwmd_core.pairs.differences.glossary import Glossary

MODEL_VARIABLE = "SYNWMD_INFERENCE_MODEL"

Groups = Iterable[Iterable[str]]


def model_named(name: object = None) -> str:
    """The inference model of this name. By default the one that the environment names, or else the large one."""
    return shipped_name(str(name or os.environ.get(MODEL_VARIABLE) or "large"))


@dataclass(frozen=True)
class MeaningOptions:
    model: str = field(default_factory=model_named)
    """The inference model: a key of ``MODELS``, a folder, or a name on huggingface.co."""
    glossary: Glossary = field(default_factory=Glossary)
    context: str = ""
    """What a translators' file says of the use of A, such as "verb"."""


def meaning_options(
    meaning: object, glossary: Groups | None = None, inference_model: str | None = None, distinct: Groups | None = None
) -> MeaningOptions | None:
    """The options from the keywords of the public functions. None if the check is not wanted."""
    if not isinstance(meaning, bool):
        raise InputError("“meaning” switches the meaning check on or off. Give true or false.")
    if not meaning:
        if glossary is not None or inference_model is not None or distinct is not None:
            raise InputError("A glossary or an inference model belongs to the meaning check. Switch “meaning” on.")
        return None
    for name, groups in (("The glossary", glossary), ("“distinct”", distinct)):
        if isinstance(groups, str | bytes | Mapping) or not isinstance(groups or (), Iterable):
            raise InputError(f'{name} is not a list of groups. Write it as [["Buyer", "Purchaser"]].')
    return MeaningOptions(model_named(inference_model), Glossary.of(glossary or (), distinct or ()))
