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

_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")


def to_conllu(parses: Mapping[str, Parse]) -> str:
    """One CoNLL-U sentence for each tree. TokenRange holds a token's offsets in the text as typed."""
    return "".join(f"{line}\n" for name, parse in parses.items() for line in _lines(name, parse))


def _lines(name: str, parse: Parse) -> Iterator[str]:
    # A given sentence stays one, even with several roots. So does a text without trees.
    if parse.is_given or parse.language.pipeline is None:
        trees = [list(range(len(parse.tokens)))]
    else:
        trees = sorted(map(sorted, levels(parse.heads)))
    for number, members in enumerate(trees, start=1):
        yield f"# sent_id = {name}-{number}"
        yield from _sentence_lines(parse, members)
        yield ""


def _sentence_lines(parse: Parse, members: Sequence[int]) -> Iterator[str]:
    """The text and the rows of the sentence that these tokens make."""
    tokens = parse.tokens
    ids = {index: place for place, index in enumerate(members, start=1)}
    contractions = {first: last for first, last in parse.contractions if first in ids and last in ids}
    contracted = {index for first, last in contractions.items() for index in range(first, last + 1)}
    unspaced = {index for index in members if index + 1 < len(tokens) and tokens[index + 1].start == tokens[index].end}
    # The words as they are written. A contraction stands at its last token.
    surface = {index: _form(parse, index) for index in members if index not in contracted}
    for first, last in contractions.items():
        surface[last] = parse.text[tokens[first].start : tokens[last].end]
    text = "".join(surface[index] if index in unspaced else f"{surface[index]} " for index in sorted(surface))
    yield f"# text = {text.rstrip()}"
    for index in members:
        token = tokens[index]
        if index in contractions:
            last = contractions[index]
            misc = "SpaceAfter=No" if last in unspaced else ""
            yield _row(id=f"{ids[index]}-{ids[last]}", form=surface[last], misc=misc)
        misc = f"TokenRange={token.start}:{token.end}"
        if index in unspaced and index not in contracted:
            misc = f"SpaceAfter=No|{misc}"
        is_root = token.head == index
        yield _row(
            id=ids[index],
            form=_form(parse, index),
            lemma=token.lemma,
            upos=token.pos,
            xpos=token.tag,
            head=0 if is_root else ids[token.head],
            deprel="root" if is_root else token.dep,
            misc=misc,
        )


def _form(parse: Parse, index: int) -> str:
    """The token as typed. But a word that was broken at a line's end holds a line break, which would end its row."""
    typed = parse.tokens[index].text
    start, end = parse.spans[index]
    return typed if typed.isprintable() else parse.cleaned[start:end]


def _row(**fields: object) -> str:
    return "\t".join(str(fields.get(column, "")) or "_" for column in _COLUMNS)


def read_conllu(lines: Iterable[str], name: str) -> Iterator[Parse]:
    """Each sentence with its own tokens and tree. Empty nodes are left out."""
    from conllu import parse
    from conllu.exceptions import ParseException

    blocks = (list(block) for is_filled, block in groupby(lines, lambda line: bool(line.strip())) if is_filled)
    sentences = (block for block in blocks if not all(line.startswith("#") for line in block))
    for number, block in enumerate(sentences, start=1):
        try:
            if not all(line.startswith("#") or line.count("\t") >= 7 for line in block):
                raise ValueError("a row does not have its ten columns, separated by tabs")
            yield _parse_of(parse("\n".join(line.rstrip("\r\n") for line in block))[0])
        except (ParseException, ValueError) as error:
            raise InputError(
                f"Sentence {number} of {name} is not sound CoNLL-U: {str(error)[:200]}. Correct it."
            ) from error


def _checked_heads(words: Sequence[Mapping[str, Any]]) -> list[int]:
    """Each word's head, counted from 0. A root is its own."""
    if not words or [row["id"] for row in words] != list(range(1, len(words) + 1)):
        raise ValueError("its words are not numbered 1, 2, 3 and so on")
    if len(words) > MAX_TOKENS:
        raise ValueError(f"it has more than {MAX_TOKENS} words, which is the limit")
    if not all(row["head"] in range(len(words) + 1) and row["head"] != row["id"] for row in words):
        raise ValueError("a word has no head, or one outside the sentence")
    heads = [row["head"] - 1 if row["head"] else index for index, row in enumerate(words)]
    if sum(map(len, levels(heads))) < len(heads):
        raise ValueError("its heads form a loop")
    return heads


def _parse_of(rows: Sequence[Mapping[str, Any]]) -> Parse:
    words = [row for row in rows if isinstance(row["id"], int)]
    # The rows with an id such as 3-4, by the index of their first word.
    ranges = {row["id"][0] - 1: row for row in rows if isinstance(row["id"], tuple) and row["id"][1] == "-"}
    heads = _checked_heads(words)
    text = cleaned = ""
    tokens: list[Token] = []
    spans = []
    contractions = []
    while len(tokens) < len(words):
        first = len(tokens)
        if first in ranges:
            whole = ranges[first]
            _, _, last_id = whole["id"]
            parts = words[first : max(first + 1, last_id)]
        else:
            whole = words[first]
            parts = [whole]
        if len(parts) > 1:
            contractions.append((first, first + len(parts) - 1))
        # "do" and "n't" each have their own letters, and "zu" and "dem" share those of "zum".
        have_own_letters = "".join(row["form"] for row in parts) == whole["form"]
        start = len(text)
        for index, row in enumerate(parts, start=first):
            plain = plain_characters(row["form"]).text or row["form"]
            if index > first and not have_own_letters:
                cleaned += " "
            spans.append((len(cleaned), len(cleaned) + len(plain)))
            cleaned += plain
            end = start + len(row["form"] if have_own_letters else whole["form"])
            norm = "not" if plain == "n't" else plain.lower()
            lemma = norm if row["lemma"] in (None, "_") else row["lemma"]
            token = Token(
                text=row["form"],
                start=start,
                end=end,
                head=heads[index],
                dep="ROOT" if heads[index] == index else row["deprel"] or "dep",
                norm=norm,
                is_word=is_word(plain),
                lemma=lemma.lower(),
                pos=row["upos"] or "",
                tag=row["xpos"] or "",
            )
            tokens.append(token)
            if have_own_letters:
                start = end
        gap = "" if (whole.get("misc") or {}).get("SpaceAfter") == "No" else " "
        text += whole["form"] + gap
        cleaned += gap
    return Parse(
        text=text.rstrip(" "),
        tokens=tuple(tokens),
        cleaned=cleaned.rstrip(" "),
        spans=tuple(spans),
        language=ENGLISH,
        contractions=tuple(contractions),
        is_given=True,
    )
