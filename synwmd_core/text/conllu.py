"""Parses in the CoNLL-U format, with spaCy's English dependency labels."""

from collections.abc import Iterator, Mapping

from synwmd_core.text.tokens import Parse
from synwmd_core.text.trees import levels


def to_conllu(parses: Mapping[str, Parse]) -> str:
    """One CoNLL-U sentence for each tree. TokenRange holds a token's offsets in the text as typed."""
    return "".join(f"{line}\n" for name, parse in parses.items() for line in _lines(name, parse))


def _lines(name: str, parse: Parse) -> Iterator[str]:
    tokens = parse.tokens
    # A word broken at a line's end holds a line break, which would end its row.
    forms = [
        token.text if token.text.isprintable() else parse.cleaned[slice(*span)]
        for token, span in zip(tokens, parse.spans, strict=True)
    ]
    for number, members in enumerate(sorted(map(sorted, levels(parse.heads))), start=1):
        ids = {index: place for place, index in enumerate(members, start=1)}
        joined = {
            index for index in members if index + 1 < len(tokens) and tokens[index + 1].start == tokens[index].end
        }
        yield f"# sent_id = {name}-{number}"
        yield "# text = " + "".join(forms[index] + " " * (index not in joined) for index in members).rstrip()
        for index in members:
            token = tokens[index]
            head, label = (0, "root") if token.head == index else (ids[token.head], token.dep)
            notes = "SpaceAfter=No|" * (index in joined) + f"TokenRange={token.start}:{token.end}"
            fields = (ids[index], forms[index], token.lemma, token.pos, token.tag, "", head, label, "", notes)
            yield "\t".join(str(field) or "_" for field in fields)
        yield ""
