"""Finds the placeholders, tags and addresses of a text.

The patterns know only ASCII letters, so that they also end where Japanese or Chinese text follows without a space.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from synwmd_core.text.placeholders.icu import icu_parts

_ADDRESS = re.compile(
    r"(?:https?://|www\.)[!#-&*-;=?-Z_a-z~]{0,2000}[/0-9A-Za-z]"
    r"|(?<![\w.+%-])[\w.+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){1,8}",
    re.ASCII,
)
_FORMAT = r"[-+0#']{0,3}(?:\d{1,3}|\*(?:\d\$)?)?(?:\.(?:\d{1,3}|\*(?:\d\$)?))?(?:hh|ll|[hlLqzjt])?"
_CONVERSION = r"(?:[diouxXeEfFgGcCsSpr@]|<PRI\w{2,10}>)"
_PLACEHOLDER = re.compile(
    rf"""%%
    | (?P<named>
        %\([^()\s]{{1,80}}\){_FORMAT}[a-zA-Z] | %<(?!PRI)\w{{1,80}}>{_FORMAT}[a-z] | %\#@\w{{1,80}}@
        | %(?:[A-Z][A-Z_\d]{{2,40}}|(?!{_FORMAT}{_CONVERSION}(?:[._]|[a-z]?%))[a-z][\w.]{{1,40}})%(?![\w(])
        | \{{\{{\{{?[^{{}}]{{1,200}}\}}?\}}\}} | \{{%[^{{}}]{{1,200}}%\}} | \{{\ ?[$-][\w.-]{{1,80}}\ ?\}}
        | [$%\#]?\{{\ ?(?u:\w[\w.\[\]-]{{0,80}})(?:\ ?[:!,][^{{}}]{{1,60}}|\|\w{{1,60}})?\ ?\}}
        | \$(?:[a-z_]\w{{1,80}}|[A-Z]\w{{3,80}})\$? | (?<![^\s("']):[a-z][a-z_]{{1,40}}\b(?!\ ?:)
    )
    | (?P<printf>%(?:(?P<position>[1-9]\d?)\$)?(?P<format>{_FORMAT}{_CONVERSION}))
    | (?P<numbered>%L?(?:\d{{1,2}}(?![\d$]|[.,]\d)|n(?![a-z])))
    | (?P<letter>%[-_]?[a-zA-Z](?![a-z]))
    | (?P<dollar>\$[1-9](?!\d|[.,]\d))
    | (?P<braces>\{{(?:[:!][^{{}}]{{1,20}})?\}})""",
    re.ASCII | re.VERBOSE,
)
_DATE_PATTERN = re.compile(r"%-?[YyHIMBb](?![a-z])|%-?m[^%:]{1,2}%-?d|%-?d[./-]%-?m")
_DATE_FIELDS = {"Yy": "year", "mbBh": "month", "de": "day", "aA": "weekday", "HIkl": "hour", "M": "minute"}
_ATTRIBUTE = re.compile(r"""([\w:.@-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+?(?=\s|/?>|$)))?""", re.ASCII)
_TAG = re.compile(
    r"""<(?P<closes>/?)(?P<name>[A-Za-z][\w:.-]{0,60}|\d{1,3})(?P<rest>\s(?:"[^"]*+"|'[^']*+'|[^<>"'])*+|/)?>""",
    re.ASCII,
)
_HTML = {
    *("a", "abbr", "b", "big", "blockquote", "br", "button", "code", "dd", "div", "dt", "em", "font", "g", "hr", "i"),
    *("img", "kbd", "li", "ol", "p", "pc", "pre", "qt", "s", "small", "span", "strong", "sub", "sup", "td", "th"),
    *("tr", "tt", "u", "ul", "wbr"),
}
_NUMBERED_TAG = re.compile(r"[hH][1-6]|\d+|(?:g|pc)[\dA-Z_]\w*")
"""Headings, React's numbered tags, and XLIFF's codes."""
_TRANSLATED_ATTRIBUTES = {"alt", "title", "placeholder", "label", "summary", "aria-label", "aria-description"}


class Placeholder(NamedTuple):
    kind: Literal["placeholder", "tag", "address"]
    start: int
    end: int
    text: str
    key: str
    """The same for all ways of writing it."""
    is_sure: bool = True
    """False if it may be prose, as in "50%ige" or "<unknown>". Then it can stand for one, but need not carry over."""
    position: int | None = None
    """For printf's style and ``{}``: which argument it takes, from 1."""
    also: str = ""
    """A key that it may stand for too."""
    is_in_branches: bool = False
    """Whether its text is an ICU message, whose branches repeat it as often as each language needs."""


def placeholders_in(text: str) -> list[Placeholder]:
    """In the order of the text. A tag or an address may hold placeholders."""
    addresses = [Placeholder("address", *one.span(), one[0], _unnumbered(one[0])) for one in _ADDRESS.finditer(text)]
    letters = list(text)
    for address in addresses:
        letters[address.start : address.end] = re.sub(r"%[0-9A-Fa-f]{2}", "   ", address.text)
    from_icu = []
    is_icu = False
    for part in icu_parts(text):
        is_icu = True
        letters[part.start : part.end] = " " * (part.end - part.start)
        written, argument = text[part.start : part.end].rstrip(" {"), f"{{{part.argument}}}"
        one = Placeholder("placeholder", part.start, part.end, written, argument)
        if part.role == "head":
            # A language without plurals may show just the number.
            from_icu.append(one._replace(key=f"{argument} {part.kind}", also=argument if part.kind != "select" else ""))
        elif part.role == "number":
            from_icu.append(one)
        elif part.role == "selector" and part.kind == "select":
            from_icu.append(one._replace(key=f"{argument} is {written}"))
        elif part.role == "fault":
            from_icu.append(one._replace(key=f"{argument} broken", text=f"{written} …, with a broken branch"))
    found = [*addresses, *_tags(text), *from_icu, *_placeholders("".join(letters))]
    return sorted((one._replace(is_in_branches=is_icu) for one in found), key=lambda one: (one.start, -one.end))


def is_compared_whole(code: str) -> bool:
    """Whether it consists of placeholders and tags, in which any change would be found."""
    end = 0
    for one in placeholders_in(code):
        has_prose = one.kind == "tag" and any(
            name.lower() in _TRANSLATED_ATTRIBUTES and value.strip("\"'")
            for name, value in _ATTRIBUTE.findall(one.text)
        )
        if one.start > end or not one.is_sure or one.kind == "address" or has_prose:
            return False
        end = max(end, one.end)
    return end == len(code)


def _placeholders(text: str) -> Iterator[Placeholder]:
    is_date = bool(_DATE_PATTERN.search(text)) and "%s" not in text
    dollars = set(re.findall(r"\$([1-9])(?!\d)", text))
    last_end = taken = 0
    for match in _PLACEHOLDER.finditer(text):
        start, end = match.span()
        written = match[0]
        follows_a_number = start > last_end and text[start - 1].isdigit()
        last_end = end
        one = Placeholder("placeholder", start, end, written, written)
        if match["named"]:
            has_free_spaces = written.startswith(("{{", "{%", "{ $", "{$", "{ -")) or "," in written
            yield one._replace(key=written.replace(" ", "")) if has_free_spaces else one
        elif is_date and re.fullmatch(r"%[-_]?[a-zA-Z]", written):
            # Each language orders and spells a date's fields in its own way, and may do without "pm".
            fields = (field for letters, field in _DATE_FIELDS.items() if written[-1] in letters)
            yield one._replace(key=f"%{next(fields, written[-1])}", is_sure=written[-1] not in "pP")
        elif match["position"]:
            yield one._replace(key=_printf_key(match), position=int(match["position"]))
        elif match["printf"] and (follows_a_number or _is_percent_of_prose(match)):
            yield one._replace(key=_printf_key(match), is_sure=False)
        elif match["printf"]:
            # A star takes its width from an argument of its own.
            taken += 1 + written.count("*")
            # Qt's "%1s" is its first argument and a unit.
            also = written[:2] if re.fullmatch(r"%[1-4][a-z]", written) else ""
            yield one._replace(key=_printf_key(match), position=taken, also=also)
        elif match["braces"]:
            taken += 1
            yield one._replace(position=taken)
        elif match["dollar"]:
            # Arguments are numbered from 1, and prices are not.
            yield one._replace(is_sure=all(str(number) in dollars for number in range(1, int(written[1]))))
        elif written != "%%":
            yield one._replace(is_sure=not follows_a_number)


def _printf_key(match: re.Match[str]) -> str:
    return "%" + re.sub(r"i$", "d", re.sub(r"\d\$", "", match["format"]))


def _is_percent_of_prose(match: re.Match[str]) -> bool:
    """As in "50 %ige" and "%-encoding", where the letter begins a word."""
    before, after = match.string[max(0, match.start() - 2) : match.start()], match.string[match.end() : match.end() + 2]
    may_be_percent = re.fullmatch(r"%-[a-zA-Z]", match[0]) or (len(match[0]) == 2 and re.fullmatch(r"\d\s", before))
    return bool(may_be_percent and re.fullmatch("[a-z]{2}", after))


def _tags(text: str) -> Iterator[Placeholder]:
    matches = list(_TAG.finditer(text))
    closed = {match["name"] for match in matches if match["closes"]}
    for match in matches:
        name, rest = match["name"], match["rest"] or ""
        attributes = sorted(_attribute(*attribute) for attribute in _ATTRIBUTE.findall(rest))
        # Usage lines and notes such as "<file>" and "<no name>" are translated.
        is_known = (name.lower() in _HTML or bool(_NUMBERED_TAG.fullmatch(name))) and not rest.strip()
        is_sure = is_known or name in closed or bool(re.search(r"\w=|= ?[\"']", rest)) or rest.endswith("/")
        spelt = name.lower() if name.lower() in _HTML else name
        key = f"<{match['closes']}{' '.join([spelt, *attributes])}>"
        yield Placeholder("tag", *match.span(), match[0], key, is_sure)


def _attribute(name: str, value: str) -> str:
    if name.lower() in _TRANSLATED_ATTRIBUTES:
        return name.lower()
    unquoted = value[1:-1] if value.startswith(("'", '"')) else value
    return f"{name.lower()}={_unnumbered(unquoted)}"


def _unnumbered(text: str) -> str:
    """The positions of its placeholders are compared with those placeholders."""
    return re.sub(r"%\d\d?\$", "%", text)
