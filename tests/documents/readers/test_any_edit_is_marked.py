"""Any one visible edit to a generated document is marked somewhere, whatever its status."""

import random
from functools import partial
from itertools import groupby
from typing import NamedTuple
from xml.sax.saxutils import escape

import pytest

from tests.documents.readers import files
from tests.documents.readers.marks import is_marked, unjudged

PARTIES = ("The Tenant", "The Owner", "A guest", "Dr. Lee")
ACTS = ("shall pay", "may keep", "must not move", "will return")
THINGS = ("500 euros", "the 2 keys", "5 mg of salt", "the well-kept van", "10% of it", "the “blue” file")
TIMES = ("by May", "within 30 days", "in apt. 12", "at 9 a.m. each day", "under clause 2")


class Piece(NamedTuple):
    kind: str
    text: str = ""
    level: int = 0
    rows: tuple = ()
    style: str = ""
    """Of its last word."""


def sentence(chance):
    return f"{' '.join(chance.choice(words) for words in (PARTIES, ACTS, THINGS, TIMES))}."


def generated(chance):
    pieces = []
    for title in chance.sample(["Fees", "Keys and locks", "Pets", "Repairs"], 2):
        pieces += [Piece("heading", title), Piece("paragraph", f"{sentence(chance)} {sentence(chance)}")]
        pieces += [Piece("paragraph", sentence(chance)), Piece("paragraph", f"On {title.lower()}, note this:")]
        pieces += [Piece(kind, sentence(chance)) for kind in [chance.choice(["number", "bullet"])] * 3]
    rows = (("Cost", "Owner", "Tenant"), ("Roof", chance.choice(["X", "–", "40"]), ""), ("Water", "1", "2"))
    pieces.insert(chance.choice([2, 7, 14]), Piece("table", rows=rows))
    return [*pieces, Piece("code", "limit = 5"), Piece("footer", sentence(chance))]


def in_words(change):
    def edit(piece, chance):
        words = piece.text.split()
        at = chance.randrange(len(words))
        words[at] = change(words[at], chance)
        return [piece._replace(text=" ".join(filter(None, words)))]

    return edit


def in_cell(row):
    return lambda piece, _: [piece._replace(rows=(piece.rows[0], row(piece.rows[1]), piece.rows[2]))]


PROSE, ITEMS = ("paragraph", "number", "bullet", "footer"), ("number", "bullet")
TEXTS = (*PROSE, "heading", "code")
EDITS = {
    "another word": (TEXTS, in_words(lambda word, chance: chance.choice(["never", "7", "€"]))),
    "a word less": (PROSE, in_words(lambda word, _: "")),
    "a word twice": (TEXTS, in_words(lambda word, _: f"{word} {word}")),
    "a letter more": (TEXTS, in_words(lambda word, chance: chance.choice("s0µ") + word)),
    "capitals": (PROSE, lambda piece, _: [piece._replace(text=piece.text.upper())]),
    "punctuation": (TEXTS, in_words(lambda word, chance: word + chance.choice(",;:!?…”)"))),
    "a sign": (PROSE, lambda piece, chance: [piece._replace(text=chance.choice("±≤≥~§") + " " + piece.text)]),
    "a note's mark": (PROSE, in_words(lambda word, chance: word + chance.choice(["²", "[1]", "†"]))),
    "no stop": (PROSE, lambda piece, _: [piece._replace(text=piece.text[:-1])]),
    "removed": ((*TEXTS, "table"), lambda piece, _: []),
    "repeated": (("paragraph", *ITEMS, "code"), lambda piece, _: [piece, piece]),
    "a number alone": (("paragraph",), lambda piece, chance: [piece, Piece("paragraph", str(chance.randrange(30)))]),
    "indented": (ITEMS, lambda piece, _: [piece, piece._replace(text="So it is.", level=1)]),
    "another list": (ITEMS, lambda piece, _: [piece._replace(kind="bullet" if piece.kind == "number" else "number")]),
    "no longer an item": (ITEMS, lambda piece, _: [piece._replace(kind="paragraph")]),
    "a cell moves": (("table",), in_cell(lambda row: (row[0], row[2], row[1]))),
    "a cell is filled": (("table",), in_cell(lambda row: (*row[:2], "–"))),
    "a cell is emptied": (("table",), in_cell(lambda row: (row[0], "", ""))),
    "struck": (PROSE, lambda piece, _: [piece._replace(style="struck")]),
    "linked": (("paragraph", *ITEMS), lambda piece, _: [piece._replace(style="linked")]),
    "swapped": None,
    "split": None,
}


def edited(pieces, name, chance):
    if name == "swapped":
        at = chance.choice([at for at in range(len(pieces) - 3) if pieces[at] != pieces[at + 1]])
        return [*pieces[:at], pieces[at + 1], pieces[at], *pieces[at + 2 :]]
    if name == "split":
        return [pieces[0], *(pieces[1]._replace(text=x) for x in _halves(pieces[1].text)), *pieces[2:]]
    kinds, edit = EDITS[name]
    at = chance.choice([at for at, piece in enumerate(pieces) if piece.kind in kinds])
    return [*pieces[:at], *edit(pieces[at], chance), *pieces[at + 1 :]]


def _halves(text):
    at = max(text.rfind(f". {party}") for party in PARTIES) + 1
    return text[:at], text[at + 1 :]


def as_word(pieces):
    def written(piece):
        if piece.kind == "table":
            return files.table(*piece.rows)
        start, space, last = escape(piece.text).rpartition(" ")
        last = files.run(last, "<w:strike/>" if piece.style == "struck" else "")
        last = f'<w:hyperlink r:id="link">{last}</w:hyperlink>' if piece.style == "linked" else last
        properties = {
            "heading": '<w:pStyle w:val="Heading1"/>',
            "bullet": '<w:pStyle w:val="ListBullet2"/>' if piece.level else '<w:pStyle w:val="ListBullet"/>',
            "number": f'<w:numPr><w:ilvl w:val="{piece.level}"/><w:numId w:val="90"/></w:numPr>',
        }
        return files.paragraph(files.run(start + space), last, properties=properties.get(piece.kind, ""))

    body = [written(piece) for piece in pieces if piece.kind != "footer"]
    footer = [written(piece) for piece in pieces if piece.kind == "footer"]
    return files.word(*body, footer="".join(footer), link="https://example.org/a")


def as_lines(pieces, is_markdown):
    def written(piece, number):
        if piece.kind == "table":
            rows = [f"| {' | '.join(row)} |" for row in piece.rows]
            return "\n".join([rows[0], "|---|---|---|", *rows[1:]])
        start, space, last = piece.text.rpartition(" ")
        styled = {"": last, "struck": f"~~{last}~~", "linked": f"[{last}](https://example.org/a)"}
        text = start + space + styled[piece.style]
        if piece.kind == "code" and is_markdown:
            return f"```\n{text}\n```"
        starts = {"bullet": "- ", "number": f"{number}. ", "heading": "# " if is_markdown else ""}
        return "    " * piece.level + starts.get(piece.kind, "") + text

    blocks = []
    for _, own in groupby(pieces, key=lambda piece: piece.kind if piece.kind in ITEMS else object()):
        blocks.append("\n".join(written(piece, number) for number, piece in enumerate(own, 1)))
    return files.read("a.md" if is_markdown else "a.txt", "\n\n".join(blocks))


WRITERS = {
    "Word": as_word,
    "Markdown": partial(as_lines, is_markdown=True),
    "text": partial(as_lines, is_markdown=False),
}


def unmarked_edits(form, seed):
    chance = random.Random(f"{form} {seed}")
    pieces = generated(chance)
    before = WRITERS[form](pieces)
    assert not is_marked(unjudged(before, before))
    return [name for name in EDITS if not is_marked(unjudged(before, WRITERS[form](edited(pieces, name, chance))))]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("form", WRITERS)
def test_each_kind_of_edit_is_marked(form, seed):
    assert unmarked_edits(form, seed) == []
