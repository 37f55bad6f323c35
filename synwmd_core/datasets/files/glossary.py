"""A glossary read from a file."""

from synwmd_core.errors import InputError
from synwmd_core.pairs.differences.glossary import MOST_CHARACTERS, Glossary, parse_glossary
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.sources import Origin, source_of

_MOST_BYTES = 4 * MOST_CHARACTERS


def read_glossary(origin: Origin, encoding: str | None = None) -> Glossary:
    source = source_of(origin, encoding)
    if source.size > _MOST_BYTES:
        raise InputError(f"{source.name} has more than {MOST_CHARACTERS:,} characters. Keep the terms that you need.")
    glossary = parse_glossary(Text(source).read())
    if not glossary:
        raise InputError(f"{source.name} holds no terms. Write one group a line, as in: Buyer, Purchaser")
    return glossary
