"""Parses in the CoNLL-U format, with the dependency labels of whatever made them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.text.cleaning import plain_characters
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.limits import MAX_TOKENS
from synwmd_core.text.tokens import Parse, Token
from synwmd_core.text.trees import levels
from synwmd_core.text.words import is_word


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
    # A given sentence stays one, even with several roots. So does a text without trees.
    is_whole = parse.is_given or parse.language.pipeline is None
    trees = [list(range(len(tokens)))] if is_whole else sorted(map(sorted, levels(parse.heads)))
    for number, members in enumerate(trees, start=1):
        ids = {index: place for place, index in enumerate(members, start=1)}
        whole = {first: last for first, last in parse.contractions if first in ids and last in ids}
        inner = {index for first, last in whole.items() for index in range(first, last + 1)}
        joined = {
            index for index in members if index + 1 < len(tokens) and tokens[index + 1].start == tokens[index].end
        }
        surface = {index: forms[index] for index in members if index not in inner}
        surface |= {last: parse.text[tokens[first].start : tokens[last].end] for first, last in whole.items()}
        yield f"# sent_id = {name}-{number}"
        yield "# text = " + "".join(surface[index] + " " * (index not in joined) for index in sorted(surface)).rstrip()
        for index in members:
            token = tokens[index]
            if last := whole.get(index):
                yield "\t".join(
                    [f"{ids[index]}-{ids[last]}", surface[last], *"_" * 7, "SpaceAfter=No" if last in joined else "_"]
                )
            head, label = (0, "root") if token.head == index else (ids[token.head], token.dep)
            notes = "SpaceAfter=No|" * (index in joined - inner) + f"TokenRange={token.start}:{token.end}"
            fields = (ids[index], forms[index], token.lemma, token.pos, token.tag, "", head, label, "", notes)
            yield "\t".join(str(field) or "_" for field in fields)
        yield ""


def read_conllu(lines: Iterable[str], name: str) -> Iterator[Parse]:
    """Each sentence with its own tokens and tree. Empty nodes are left out."""
    from conllu import parse
    from conllu.exceptions import ParseException

    blocks = (list(block) for is_filled, block in groupby(lines, lambda line: bool(line.strip())) if is_filled)
    for number, block in enumerate((x for x in blocks if not all(line.startswith("#") for line in x)), start=1):
        try:
            if not all(line.startswith("#") or line.count("\t") >= 7 for line in block):
                raise ValueError("a row does not have its ten columns, separated by tabs")
            yield _parse_of(parse("\n".join(line.rstrip("\r\n") for line in block))[0])
        except (ParseException, ValueError) as error:
            raise InputError(
                f"Sentence {number} of {name} is not sound CoNLL-U: {str(error)[:200]}. Correct it."
            ) from error


def _parse_of(rows: Sequence[Mapping[str, Any]]) -> Parse:
    words = [row for row in rows if isinstance(row["id"], int)]
    ranges = {row["id"][0] - 1: row for row in rows if isinstance(row["id"], tuple) and row["id"][1] == "-"}
    if not words or [row["id"] for row in words] != list(range(1, len(words) + 1)):
        raise ValueError("its words are not numbered 1, 2, 3 and so on")
    if len(words) > MAX_TOKENS:
        raise ValueError(f"it has more than {MAX_TOKENS} words, which is the limit")
    if not all(row["head"] in range(len(words) + 1) and row["head"] != row["id"] for row in words):
        raise ValueError("a word has no head, or one outside the sentence")
    heads = [row["head"] - 1 if row["head"] else index for index, row in enumerate(words)]
    if sum(map(len, levels(heads))) < len(heads):
        raise ValueError("its heads form a loop")
    text, cleaned, tokens, spans, contractions = "", "", list[Token](), [], []
    while (first := len(tokens)) < len(words):
        whole = ranges.get(first, words[first])
        parts = words[first : max(first + 1, whole["id"][2])] if first in ranges else [whole]
        contractions += [(first, first + len(parts) - 1)] * (len(parts) > 1)
        # "do" and "n't" each have their own letters, and "zu" and "dem" share those of "zum".
        is_split, start = "".join(row["form"] for row in parts) == whole["form"], len(text)
        for row in parts:
            form, plain = row["form"], plain_characters(row["form"]).text or row["form"]
            cleaned += " " * (not is_split and len(tokens) > first)
            spans.append((len(cleaned), len(cleaned) + len(plain)))
            cleaned += plain
            end, norm = start + len(form if is_split else whole["form"]), "not" if plain == "n't" else plain.lower()
            label = "ROOT" if heads[len(tokens)] == len(tokens) else row["deprel"] or "dep"
            lemma = (norm if row["lemma"] in (None, "_") else row["lemma"]).lower()
            tokens.append(
                Token(
                    form,
                    start,
                    end,
                    heads[len(tokens)],
                    label,
                    norm,
                    is_word(plain),
                    lemma,
                    row["upos"] or "",
                    row["xpos"] or "",
                )
            )
            start = end if is_split else start
        gap = "" if (whole.get("misc") or {}).get("SpaceAfter") == "No" else " "
        text, cleaned = text + whole["form"] + gap, cleaned + gap
    return Parse(text.rstrip(" "), tuple(tokens), cleaned.rstrip(" "), tuple(spans), ENGLISH, tuple(contractions), True)
