"""The structure of ICU messages such as ``{n, plural, one {# file} other {# files}}``."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

_HEAD = re.compile(r"\{\s*(\w{1,80})\s*,\s*(plural|selectordinal|select)\s*,(?:\s*offset:\s*\d+)?")
_SELECTOR = re.compile(r"\s*([^\s{}]{1,80})\s*\{")
_END = re.compile(r"\s*\}")
_SIGN = re.compile(r"[{}#]")
_PLURAL_SELECTOR = re.compile(r"zero|one|two|few|many|other|=\d+")


class Part(NamedTuple):
    role: Literal["head", "selector", "number", "end", "fault"]
    start: int
    end: int
    argument: str
    kind: str
    """plural, selectordinal or select."""


@dataclass
class _Choice:
    head: Part
    has_other: bool = False
    open_braces: int = 0
    """Within the current branch."""
    is_in_branch: bool = False

    def part(self, role: Literal["selector", "number", "end"], start: int, end: int) -> Part:
        return self.head._replace(role=role, start=start, end=end)

    @property
    def fault(self) -> Part:
        return self.head._replace(role="fault")


def icu_parts(text: str) -> Iterator[Part]:
    """All that is syntax. A choice that is not closed, or lacks ``other``, also gives a fault at its head."""
    choices: list[_Choice] = []
    place = 0
    while True:
        if choices and not choices[-1].is_in_branch:
            choice = choices[-1]
            if selector := _SELECTOR.match(text, place):
                choice.is_in_branch = True
                choice.has_other |= selector[1] == "other"
                if choice.head.kind != "select" and not _PLURAL_SELECTOR.fullmatch(selector[1]):
                    yield choice.fault
                yield choice.part("selector", selector.start(1), place := selector.end())
                continue
            choices.pop()
            if end := _END.match(text, place):
                yield choice.part("end", end.end() - 1, place := end.end())
            if not (end and choice.has_other):
                yield choice.fault
            continue
        sign = _SIGN.search(text, place)
        if not sign:
            break
        place = sign.end()
        if head := _HEAD.match(text, sign.start()):
            choices.append(_Choice(Part("head", head.start(), place := head.end(), head[1], head[2])))
            yield choices[-1].head
        elif choices:
            yield from _in_branch(sign, choices)
    yield from (choice.fault for choice in choices)


def _in_branch(sign: re.Match[str], choices: list[_Choice]) -> Iterator[Part]:
    choice = choices[-1]
    if sign[0] == "{":
        choice.open_braces += 1
    elif sign[0] == "#":
        # A plural's number also shows inside a choice within it.
        plurals = [outer for outer in choices[-3:] if outer.head.kind != "select"]
        if plurals and not choice.open_braces:
            yield plurals[-1].part("number", *sign.span())
    elif choice.open_braces:
        choice.open_braces -= 1
    else:
        choice.is_in_branch = False
        yield choice.part("end", *sign.span())
