"""What a page has besides its body: running heads, page and line numbers, and footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from synwmd_core.documents.readers.builder import PAGE_NUMBER
from synwmd_core.documents.readers.characters import counted, raised
from synwmd_core.documents.readers.outline import Block, Place, PrintedWord
from synwmd_core.documents.readers.pdf.pages import Page

Line = list[PrintedWord]
_MARGIN = 0.2
"""The share of a page's height, at its top and at its bottom, in which a running head may stand."""
_OUTER_MARGIN = 56
"""Points from the edge. The body of an ordinary page stays further in."""
_USUAL_MARGIN = 70
_MOST_LINES = 4
_NUMBER = re.compile(r"(?<![\w.,$£€])\d{1,4}(?![.,]?\w)")
_RAISED_NUMBER = re.compile("[⁰¹²³⁴-⁹]++")
_NUMBER_AND_WORD = re.compile(r"\d{1,3}[A-Z][a-z]")
_LEADER = re.compile(r"(?<![. ])[. ]{4,}+(\d{1,3})$")


def text_of(line: Sequence[PrintedWord]) -> str:
    return " ".join(word.text for word in line)


def as_part(words: Sequence[PrintedWord], part: str, label: str = "") -> Line:
    return [word._replace(opens=Block("", label=label, place=Place(part))) for word in words[:1]] + [*words[1:]]


def _lines(words: Sequence[PrintedWord]) -> list[Line]:
    """From the top, each right across the page."""
    lines: list[Line] = []
    for word in sorted(words, key=lambda word: word.base):
        if not lines or word.base - lines[-1][0].base > 0.5 * max(word.size, lines[-1][0].size):
            lines.append([])
        lines[-1].append(word)
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _remove(page: Page, words: Sequence[PrintedWord]) -> None:
    gone = set(map(id, words))
    page.words = [word for word in page.words if id(word) not in gone]


def _outermost(page: Page, part: str) -> list[Line]:
    """The lines in a margin that a gap, or the end of the text, sets apart from the body."""
    lines = _lines(page.words)[:: 1 if part == "header" else -1]
    count = 0
    for place, line in enumerate(lines[:_MOST_LINES]):
        if _from_edge(line, page, part) > _MARGIN * page.height:
            break
        if place + 1 == len(lines):
            count = place + 1 if _is_outer(line, page, part) else count
        elif abs(lines[place + 1][0].base - line[0].base) > 1.6 * line[0].size:
            count = place + 1
    return lines[:count]


def _from_edge(line: Line, page: Page, part: str) -> float:
    return line[0].base if part == "header" else page.height - line[0].base


def _is_outer(line: Line, page: Page, part: str) -> bool:
    return _from_edge(line, page, part) < _USUAL_MARGIN


def take_running_heads(pages: Sequence[Page]) -> Iterator[PrintedWord]:
    """Lines that most pages have at one height, and whatever stands at that height or further out than a body does."""
    everywhere = Counter(text_of(line) for page in pages for line in _lines(page.words))
    for part in ("header", "footer"):
        found = [(page, line) for page in pages for line in _outermost(page, part)]
        # A table's head that each page repeats first stood in the body.
        in_body = everywhere - Counter(text_of(line) for _, line in found)
        found = [(x, line) for x, line in found if _is_outer(line, x, part) or text_of(line) not in in_body]
        offsets = Counter(
            key
            for page, line in found
            for key in {(round(line[0].base), int(x) - page.number) for x in _NUMBER.findall(text_of(line))}
        )
        # Two totals may differ by one. Pages seldom start at a high number.
        counting = {key for key, count in offsets.items() if count >= max(2 + (key[1] > 0), len(pages) / 3)}
        shapes = [_without_page_number(line, page, len(pages), counting) for page, line in found]
        counts = Counter((round(line[0].base), text_of(line)) for line in shapes)
        heights = {height for (height, _), count in counts.items() if count >= max(2, len(pages) / 3)}
        heights |= {height for height, _ in counting}
        blocked, seen = set(), set()
        for (page, line), shape in zip(found, shapes, strict=True):
            is_outer = _from_edge(line, page, part) < _OUTER_MARGIN and len(page.words) > len(line)
            is_outer &= line[0].size <= 12 and (len(pages) < 3 or text_of(shape) != text_of(line))
            is_outer |= text_of(shape) == PAGE_NUMBER
            if page.number not in blocked and (round(line[0].base) in heights or is_outer):
                _remove(page, line)
                yield from as_part(shape, part) if text_of(shape) not in seen else ()
                seen.add(text_of(shape))
            else:
                blocked.add(page.number)


def _without_page_number(line: Line, page: Page, count: int, counting: set[tuple[int, int]]) -> Line:
    """A number is the page's if it counts on from page to page, or if it is right and in the outer margin."""
    is_outer = min(line[0].base, page.height - line[0].base) < _OUTER_MARGIN
    is_outer |= len(line) == 1 and abs(line[0].left + line[0].right - page.width) < 4 * line[0].size
    own = {page.number + offset for height, offset in counting if height == round(line[0].base)}
    text = text_of(line)
    own = own or ({page.number} if is_outer and (count == 1 or len(line) == 1 or "page" in text.lower()) else set())
    if text.lower() == counted(page.number, "i") and is_outer:
        return [line[0]._replace(text=PAGE_NUMBER)]

    def is_likely(found: re.Match[str]) -> tuple[bool, bool]:
        before, after = text[: found.start()].lower().rstrip(), text[found.end() :].strip(" -–—|)]")
        return before.endswith(("page", "p.")), not after or not before.strip("-–—|([")

    numbers = [found for found in _NUMBER.finditer(text) if int(found[0]) in own]
    if not numbers or (not counting and not any(is_likely(max(numbers, key=is_likely)))):
        return line
    found = max(numbers, key=is_likely)
    rest = re.sub(rf"^( ?(?:\w{{2,3}}|/) ?){count}\b", rf"\g<1>{PAGE_NUMBER}", text[found.end() :])
    texts = f"{text[: found.start()]}{PAGE_NUMBER}{rest}".split()
    return [word._replace(text=new) for word, new in zip(line, texts, strict=True)]


def drop_line_numbers(pages: Sequence[Page]) -> None:
    """Numbers outside all text that count its lines, also where a sentence runs on from one to the next."""
    for side in (0, -1):
        found = [(page, *_line_numbers(page, side)) for page in pages]
        if any(runs_on for _, _, runs_on in found):
            for page, numbers, _ in found:
                _remove(page, numbers)


def _line_numbers(page: Page, side: int) -> tuple[Line, bool]:
    lines = _lines(page.words)
    counted_lines = {at: line[side] for at, line in enumerate(lines) if re.fullmatch(r"\d{1,5}", line[side].text)}
    candidates = set(map(id, counted_lines.values()))
    others = [word for word in page.words if id(word) not in candidates]
    if not others:
        return [], False
    left, right = min(word.left for word in others), max(word.right for word in others)
    numbers = {at: x for at, x in counted_lines.items() if x.right < left - x.size / 4 or x.left > right + x.size / 4}
    steps = [(int(y.text) - int(x.text), j - i) for (i, x), (j, y) in pairwise(numbers.items())]
    # Empty lines may be counted too, and a heading or a table's row may not be.
    fits = sum(0 < rise <= 5 * max(2, count) and count <= rise for rise, count in steps)
    if fits < 0.8 * len(steps) or any(rise <= 0 for rise, _ in steps):
        return [], False
    shown = [[word for word in line if id(word) not in candidates] for line in lines]
    wraps = (
        at and shown[at] and shown[at - 1] and shown[at][0].text[0].islower() and len(shown[at - 1]) > 5
        for at in numbers
    )
    return list(numbers.values()), len(steps) > 0 and len({rise for rise, _ in steps}) <= 2 and any(wraps)


def take_footnotes(page: Page) -> list[PrintedWord]:
    """Each runs to the foot of its column, from a line that starts with a number which stands raised in the text."""
    words, body, notes = page.words, list[PrintedWord](), list[PrintedWord]()
    usual = median(word.size for word in words) if words else 0
    marks, in_note = set[str](), False
    for last, word, following in zip([*words[:1], *words], words, [*words[1:], *words[-1:]], strict=False):
        drop = (word.base - last.base) / following.size
        number = re.match(r"\d{1,3}", word.text) if abs(drop) > 0.5 and word.base > page.height / 2 else None
        is_set_apart = in_note or drop > 4 or word.size < 0.92 * usual or _NUMBER_AND_WORD.match(word.text)
        if number and raised(number[0]) in marks and (is_set_apart or _is_under_short_rule(word, page)):
            marks.remove(raised(number[0]))
            texts = filter(None, (number[0], word.text[number.end() :]))
            notes += as_part([word._replace(text=x, base=following.base) for x in texts], "footnote", number[0])
            in_note = True
        elif in_note := in_note and drop > -1:
            notes.append(word)
        else:
            body.append(word)
            marks.update(_RAISED_NUMBER.findall(word.text))
    page.words = body
    return notes


def _is_under_short_rule(word: PrintedWord, page: Page) -> bool:
    above = (rule for rule in page.rules if word.size / 2 < word.base - rule.top < 2.5 * word.size)
    return any(rule.left <= word.right and 50 < rule.right - rule.left < page.width / 3 for rule in above)


def take_contents(pages: Sequence[Page]) -> Iterator[PrintedWord]:
    """Lines with dots that lead to a page which does have those words. Other page breaks change the number."""
    lines = {page.number: _lines(page.words) for page in pages}
    titles: dict[str, set[int]] = defaultdict(set)
    for number, own in lines.items():
        for line in own:
            titles["".join(filter(str.isalpha, text_of(line).lower()))[:25]].add(number)
    for page in pages:
        for line in lines[page.number]:
            text = text_of(line)
            if (found := _LEADER.search(text)) and int(found[1]) <= len(pages):
                title = text[: found.start()]
                if titles["".join(filter(str.isalpha, title.lower()))[:25]] - {page.number}:
                    _remove(page, line)
                    yield from as_part(
                        [x._replace(text=y) for x, y in zip(line, title.split(), strict=False)], "contents"
                    )
