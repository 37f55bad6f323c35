"""A parse from a CoNLL-U file."""

from synwmd_core.errors import InputError
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.sources import Origin, source_of
from synwmd_core.text.conllu import read_conllu
from synwmd_core.text.limits import check_sentence
from synwmd_core.text.tokens import Parse


def first_parse(origin: Origin, encoding: str | None = None) -> Parse:
    source = source_of(origin, encoding)
    lines = (line for _, line in Text(source, "Give a CoNLL-U file.").lines())
    parse = next(read_conllu(lines, source.name), None)
    if parse is None:
        raise InputError(f"{source.name} holds no sentence. Give a CoNLL-U file.")
    check_sentence(parse.text, f"first sentence of {source.name}")
    return parse
