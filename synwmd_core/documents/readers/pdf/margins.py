"""What a page has besides its body: running heads, page and line numbers, and footnotes.

Each is a guess. So what is dropped leaves a mark, with all that the text and the order of the pages do not explain.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, mode
from typing import NamedTuple

from synwmd_core.documents.readers.builder import PAGE_NUMBER
from synwmd_core.documents.readers.characters import counter_text, raised
from synwmd_core.documents.readers.outline import Block, Place, PrintedWord
from synwmd_core.documents.readers.pdf.pages import Box, Mark, Page

PrintedLine = list[PrintedWord]
PageCounters = set[tuple[int, int]]
"""Numbers that count on from page to page, each by its height and by how much it exceeds the page's place."""
AFTER_DOTS = "page reference"
_MARGIN = 0.2
"""The share of a page's height, at its top and at its bottom, in which a running head may stand."""
_OUTER_MARGIN = 56
"""Points from the edge. The body of an ordinary page stays further in."""
USUAL_MARGIN = 70
_MOST_LINES = 4
_NUMBER = re.compile(r"(?<![\w.,$£€])\d{1,4}(?![.,]?\w)")
_RAISED_NUMBER = re.compile("[⁰¹²³⁴-⁹]++")
_NUMBER_AND_WORD = re.compile(r"\d{1,3}[A-Z][a-z]")
_LEADER = re.compile(r"(?<![. ])[. ]{4,}+(\d{1,3})$")


def text_of(line: Sequence[PrintedWord]) -> str:
    return " ".join(word.text for word in line)


def as_part(words: Sequence[PrintedWord], part: str, label: str = "") -> PrintedLine:
    """The words as one block of a part other than the body."""
    if not words:
        return []
    return [words[0]._replace(opens=Block("", label=label, place=Place(part))), *words[1:]]


def _height(line: PrintedLine) -> int:
    return round(line[0].base)


def lines_of(words: Sequence[PrintedWord]) -> list[PrintedLine]:
    """From the top, each right across the page."""
    lines: list[PrintedLine] = []
    for word in sorted(words, key=lambda word: word.base):
        if not lines or word.base - lines[-1][0].base > 0.5 * max(word.size, lines[-1][0].size):
            lines.append([])
        lines[-1].append(word)
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _remove(page: Page, words: Sequence[PrintedWord]) -> None:
    gone = set(map(id, words))
    page.words = [word for word in page.words if id(word) not in gone]


def _outermost(page: Page, part: str) -> list[PrintedLine]:
    """The lines in a margin that a gap, or the end of the text, sets apart from the body."""
    lines = lines_of(page.words)
    if part == "footer":
        lines.reverse()
    count = 0
    for place, line in enumerate(lines[:_MOST_LINES]):
        if _from_edge(line, page, part) > _MARGIN * page.height:
            break
        if place + 1 == len(lines):
            if _is_outer(line, page, part):
                count = place + 1
        elif abs(lines[place + 1][0].base - line[0].base) > 1.6 * line[0].size:
            count = place + 1
    return lines[:count]


def _from_edge(line: PrintedLine, page: Page, part: str) -> float:
    return line[0].base if part == "header" else page.height - line[0].base


def _is_outer(line: PrintedLine, page: Page, part: str) -> bool:
    return _from_edge(line, page, part) < USUAL_MARGIN


def take_running_heads(pages: Sequence[Page]) -> Iterator[PrintedWord]:
    """Takes the headers and footers off the pages, and yields each wording once.

    They are the lines that most pages have at one height, and whatever stands at that height or further out than a
    body does.
    """
    everywhere = Counter(text_of(line) for page in pages for line in lines_of(page.words))
    for part in ("header", "footer"):
        yield from _take_margin(pages, part, everywhere)


def slanted_text(pages: Sequence[Page]) -> Iterator[PrintedWord]:
    """A watermark or a stamp along the edge is read as a header, which counts once however many pages have it."""
    pages_with: dict[str, list[int]] = defaultdict(list)
    for page in (page for page in pages if page.slanted):
        pages_with[text_of(page.slanted)].append(page.number)
        yield from as_part(page.slanted, "header")
    _leave_where(pages, "header", pages_with)


def _take_margin(pages: Sequence[Page], part: str, everywhere: Counter[str]) -> Iterator[PrintedWord]:
    found = [(page, line) for page in pages for line in _outermost(page, part)]
    # A table's head that each page repeats first stood in the body.
    in_body = everywhere - Counter(text_of(line) for _, line in found)
    found = [(page, line) for page, line in found if _is_outer(line, page, part) or text_of(line) not in in_body]
    counters = _page_counters(found, len(pages))
    wordings = [_without_page_number(line, page, len(pages), counters) for page, line in found]
    counts = Counter((_height(wording), text_of(wording)) for wording in wordings)
    heights = {height for (height, _), count in counts.items() if count >= max(2, len(pages) / 3)}
    heights |= {height for height, _ in counters}

    # A page's lines come from its edge inwards, and the first that belongs to the body ends its margin.
    pages_done = set()
    pages_with: dict[str, list[int]] = defaultdict(list)
    for (page, line), wording in zip(found, wordings, strict=True):
        text = text_of(wording)
        is_far_out = _from_edge(line, page, part) < _OUTER_MARGIN and len(page.words) > len(line) and line[0].size <= 12
        # Among three pages or more, a running head would recur or have the page's number.
        is_head_alone = is_far_out and (len(pages) < 3 or text != text_of(line))
        if page.number not in pages_done and (_height(line) in heights or is_head_alone or text == PAGE_NUMBER):
            _remove(page, line)
            if text not in pages_with:
                yield from as_part(wording, part)
            pages_with[text].append(page.number)
        else:
            pages_done.add(page.number)
    _leave_where(pages, part, pages_with)
    for offset in sorted({offset for _, offset in counters if offset}):
        _leave(pages, part, f"a number that counts the pages from {1 + offset}")


def _leave(pages: Sequence[Page], what: str, content: str) -> None:
    pages[0].marks.append(Mark(what, content, box=None))


def _leave_where(pages: Sequence[Page], part: str, pages_with: dict[str, list[int]]) -> None:
    """The text has each wording once, and a page's number not at all."""
    for text, numbers in pages_with.items():
        if PAGE_NUMBER in text.split():
            _leave(pages, part, f"a page number on {_which_pages(numbers, len(pages))}")
        elif len(numbers) != len(pages):
            _leave(pages, part, f"{text} on {_which_pages(numbers, len(pages))}")


def _which_pages(numbers: Sequence[int], count: int) -> str:
    """In words that stay the same when the document gains a page."""
    first, last = numbers[0], numbers[-1]
    steps = {following - number for number, following in pairwise(numbers)}
    if steps <= {1} and last == count:
        return {1: "each page", 2: "each page but the first"}.get(first, "the last pages")
    if steps <= {1}:
        return "the first pages" if first == 1 else "some pages in a row"
    return "every other page" if steps == {2} else f"the pages {', '.join(map(str, numbers))}"


def _page_counters(found: Sequence[tuple[Page, PrintedLine]], page_count: int) -> PageCounters:
    counts: Counter[tuple[int, int]] = Counter()
    for page, line in found:
        counts.update({(_height(line), int(number) - page.number) for number in _NUMBER.findall(text_of(line))})
    counters = set()
    for (height, offset), count in counts.items():
        # Two totals may differ by one. Pages seldom start at a high number.
        least = 3 if offset > 0 else 2
        if count >= max(least, page_count / 3):
            counters.add((height, offset))
    return counters


def _without_page_number(line: PrintedLine, page: Page, page_count: int, counters: PageCounters) -> PrintedLine:
    """The line with ``PAGE_NUMBER`` for the page's number and the count of pages.

    A number is the page's if it counts on from page to page, or if it is right and in the outer margin.
    """
    text = text_of(line)
    is_alone_in_middle = len(line) == 1 and abs(line[0].left + line[0].right - page.width) < 4 * line[0].size
    is_outer = min(line[0].base, page.height - line[0].base) < _OUTER_MARGIN or is_alone_in_middle
    if is_outer and text.lower() == counter_text(page.number, "i"):
        return [line[0]._replace(text=PAGE_NUMBER)]
    expected = {page.number + offset for height, offset in counters if height == _height(line)}
    if not expected and is_outer and (page_count == 1 or len(line) == 1 or "page" in text.lower()):
        expected = {page.number}

    def signs(number: re.Match[str]) -> tuple[bool, bool]:
        """Whether the number follows the word "page", and whether it stands at one end of the line."""
        before = text[: number.start()].lower().rstrip()
        after = text[number.end() :].strip(" -–—|)]")
        return before.endswith(("page", "p.")), not after or not before.strip("-–—|([")

    found = max((number for number in _NUMBER.finditer(text) if int(number[0]) in expected), key=signs, default=None)
    if found is None or not (counters or any(signs(found))):
        return line
    # As in "3 of 12" or "3/12".
    rest = re.sub(rf"^( ?(?:\w{{2,3}}|/) ?){page_count}\b", rf"\g<1>{PAGE_NUMBER}", text[found.end() :])
    texts = f"{text[: found.start()]}{PAGE_NUMBER}{rest}".split()
    return [word._replace(text=new) for word, new in zip(line, texts, strict=True)]


def drop_line_numbers(pages: Sequence[Page]) -> None:
    """Drops numbers beside the text that count its lines. On some page a sentence must run on past one of them."""
    for end in (0, -1):
        found = [_line_numbers(page, end) for page in pages]
        if any(are_sure for _, are_sure in found):
            for page, (numbers, _) in zip(pages, found, strict=True):
                _remove(page, numbers)
            _leave_line_numbers(pages, [number for numbers, _ in found for number in numbers])


def _leave_line_numbers(pages: Sequence[Page], numbers: Sequence[PrintedWord]) -> None:
    """How they count, and each that does not count so."""
    rises = [int(following.text) - int(number.text) for number, following in pairwise(numbers)]
    step = mode(rises)
    _leave(pages, "line number", f"from {numbers[0].text} in steps of {step}")
    for (number, following), rise in zip(pairwise(numbers), rises, strict=True):
        if rise != step and not (following.page != number.page and int(following.text) == step):
            _leave(pages, "line number", f"{following.text} after {number.text}")
    last, page = numbers[-1], pages[numbers[-1].page - 1]
    if len(lines_of([word for word in page.words if word.base > last.base + last.size / 2])) >= step:
        _leave(pages, "line number", "none on the last lines")


def _line_numbers(page: Page, end: int) -> tuple[list[PrintedWord], bool]:
    """The numbers that may count the lines, as their first (0) or last (-1) words, and whether they surely do."""
    lines = lines_of(page.words)
    candidates = {at: line[end] for at, line in enumerate(lines) if re.fullmatch(r"\d{1,5}", line[end].text)}
    candidate_ids = set(map(id, candidates.values()))
    others = [word for word in page.words if id(word) not in candidate_ids]
    if not others:
        return [], False
    left, right = min(word.left for word in others), max(word.right for word in others)
    numbers = {
        at: word
        for at, word in candidates.items()
        if word.right < left - word.size / 4 or word.left > right + word.size / 4
    }
    rises = [int(following.text) - int(number.text) for number, following in pairwise(numbers.values())]
    distances = [following - at for at, following in pairwise(numbers)]
    # Empty lines may be counted too, so a number may rise by more than the lines between.
    fitting = [
        rise for rise, distance in zip(rises, distances, strict=True) if distance <= rise <= 5 * max(2, distance)
    ]
    if len(fitting) < 0.8 * len(rises) or any(rise <= 0 for rise in rises):
        return [], False
    texts = [[word for word in line if id(word) not in candidate_ids] for line in lines]

    def runs_on(at: int) -> bool:
        return at > 0 and len(texts[at - 1]) > 5 and bool(texts[at]) and texts[at][0].text[0].islower()

    is_regular = 1 <= len(set(rises)) <= 2
    return list(numbers.values()), is_regular and any(runs_on(at) for at in numbers)


def take_footnotes(page: Page) -> list[PrintedWord]:
    """Takes them off the page. Each runs to the foot of its column, from a number that stands raised in the text."""
    words = page.words
    usual = median(word.size for word in words) if words else 0
    body: list[PrintedWord] = []
    notes: list[PrintedWord] = []
    marks: set[str] = set()
    in_note = False
    for at, word in enumerate(words):
        last, following = words[max(0, at - 1)], words[min(at + 1, len(words) - 1)]
        drop = (word.base - last.base) / following.size
        starts_low_line = abs(drop) > 0.5 and word.base > page.height / 2
        number = re.match(r"\d{1,3}", word.text) if starts_low_line else None
        is_set_apart = in_note or drop > 4 or word.size < 0.92 * usual or _NUMBER_AND_WORD.match(word.text)
        if number and raised(number[0]) in marks and (is_set_apart or _is_under_short_rule(word, page)):
            marks.remove(raised(number[0]))
            texts = filter(None, (number[0], word.text[number.end() :]))
            notes += as_part([word._replace(text=text, base=following.base) for text in texts], "footnote", number[0])
            in_note = True
        elif in_note and drop > -1:
            notes.append(word)
        else:
            in_note = False
            body.append(word)
            marks.update(_RAISED_NUMBER.findall(word.text))
    page.words = body
    return notes


def _is_under_short_rule(word: PrintedWord, page: Page) -> bool:
    above = (rule for rule in page.rules if word.size / 2 < word.base - rule.top < 2.5 * word.size)
    return any(rule.left <= word.right and 50 < rule.right - rule.left < page.width / 3 for rule in above)


def take_contents(pages: Sequence[Page]) -> Iterator[PrintedWord]:
    """Takes out the lines of a table of contents, and yields them without their pages, which other breaks change.

    Such a line has dots that lead to a number, and another page has its words. One line alone is no table.
    """
    entries = list(_entries(pages))
    if len(entries) < 2:
        return
    # The printed numbers may start after a cover.
    offsets = Counter(entry.target - entry.number for entry in entries)
    offset, count = offsets.most_common(1)[0]
    if offset and count > max(2, len(entries) / 2):
        _leave(pages, AFTER_DOTS, f"to pages that count from {1 - offset}")
    else:
        offset = 0
    for page, line, title, number, target in entries:
        _remove(page, line)
        is_right = number + offset == target
        page.marks.append(Mark(AFTER_DOTS, f"{title} … {number}", Box.of(line[0]), is_formatting=is_right))
        yield from as_part(
            [word._replace(text=kept) for word, kept in zip(line, title.split(), strict=False)], "contents"
        )


class _Entry(NamedTuple):
    page: Page
    line: PrintedLine
    title: str
    number: int
    target: int
    """The next page that has the title."""


def _entries(pages: Sequence[Page]) -> Iterator[_Entry]:
    lines = {page.number: lines_of(page.words) for page in pages}
    pages_with: dict[str, set[int]] = defaultdict(set)
    for number, own in lines.items():
        for line in own:
            pages_with[_first_letters(text_of(line))].add(number)
    for page in pages:
        for line in lines[page.number]:
            text = text_of(line)
            leader = _LEADER.search(text)
            if not leader or int(leader[1]) > len(pages):
                continue
            title = text[: leader.start()]
            if others := pages_with[_first_letters(title)] - {page.number}:
                target = min(others, key=lambda number: (number < page.number, number))
                yield _Entry(page, line, title, int(leader[1]), target)


def _first_letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))[:25]
