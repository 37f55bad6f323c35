"""gettext's PO catalogues.

Babel and polib refuse or misread some files that ``msgfmt`` accepts. This reads tokens, not lines, as ``msgfmt`` does.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from synwmd_core.errors import InputError
from synwmd_core.tables.cells import excerpt
from synwmd_core.tables.translations.plurals import PluralRule, paired_form
from synwmd_core.tables.translations.segments import Languages, Segment, context_of, language_code

_TOKEN = re.compile(
    r"""(?:\s|\\\n)++
    | (?P<comment>\#.*)
    | "(?P<string>(?:[^"\\\n]|\\[\s\S])*+)"
    | (?P<keyword>domain|msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d{1,3}\s*\])?)(?!\w)
    | (?P<other>.+)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"(?P<bytes>(?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]+)+)|\\(?P<letter>[\s\S])")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v", '"': '"', "\\": "\\", "\n": ""}


@dataclass
class _Entry:
    line: int = 0
    texts: dict[str, str] = field(default_factory=dict)
    """By keyword, such as "msgid" or "msgstr[1]"."""
    comments: list[str] = field(default_factory=list)

    @property
    def is_header(self) -> bool:
        return not self.texts["msgid"] and "msgctxt" not in self.texts

    @property
    def forms(self) -> list[str]:
        return [text for keyword, text in self.texts.items() if keyword.startswith("msgstr")]

    @property
    def is_fuzzy(self) -> bool:
        return any(line.startswith((",", "!")) and "fuzzy" in re.split(r"[\s,!]+", line) for line in self.comments)

    @property
    def context(self) -> str:
        from_the_code = [line[1:] for line in self.comments if line.startswith(".")]
        from_translators = [line for line in self.comments if not line.startswith(tuple(".:,|!="))]
        return context_of([self.texts.get("msgctxt", ""), " ".join(from_the_code), " ".join(from_translators)])

    def may_take(self, keyword: str) -> bool:
        last = next(reversed(self.texts), "")
        if keyword.startswith("msgstr["):
            form = int(keyword[len("msgstr[") : -1])
            return last == (f"msgstr[{form - 1}]" if form else "msgid_plural")
        if keyword in ("msgstr", "msgid_plural"):
            return last == "msgid"
        return not last or (keyword, last) == ("msgid", "msgctxt")


def po_segments(name: str, content: str, encoding: str | None) -> list[Segment]:
    """``encoding`` is that of bytes which are written as escapes."""
    entries = list(_entries(name, re.sub(r"\r\n?", "\n", content), encoding or "utf-8"))
    header = next((entry.forms[0] for entry in entries if entry.is_header), "")
    fields = {key.strip().lower(): value for key, _, value in (line.partition(":") for line in header.split("\n"))}
    languages = language_code(fields.get("x-source-language", "")) or "en", language_code(fields.get("language", ""))
    rule = PluralRule(fields.get("plural-forms", ""), languages[1])
    return [segment for entry in entries if not entry.is_header for segment in _segments(entry, languages, rule)]


def _segments(entry: _Entry, languages: Languages, rule: PluralRule) -> Iterator[Segment]:
    singular, forms = entry.texts["msgid"], entry.forms
    name = f"{entry.texts['msgctxt']}|{singular}" if entry.texts.get("msgctxt") else singular
    whole = Segment(name, singular, forms[0], languages, entry.line, entry.context, "fuzzy" if entry.is_fuzzy else "")
    if "msgid_plural" not in entry.texts:
        yield whole
        return
    plural = entry.texts["msgid_plural"]
    served = rule.numbers(len(forms))
    for form in range(max(len(forms), len(served))):
        target = forms[form] if form < len(forms) else ""
        segment = whole._replace(id=f"{name}[{form}]", source=plural, target=target)
        if not served:
            yield segment._replace(problem="has plural forms, but no rule for them. Mend the header Plural-Forms.")
            continue
        numbers = served[form] if form < len(served) else []
        if numbers or target:
            source, read_as = paired_form(singular, plural, target, numbers)
            yield segment._replace(source=source, read_as=read_as)


def _entries(name: str, content: str, encoding: str) -> Iterator[_Entry]:
    entry = _Entry()
    comments: list[str] = []
    for line, keyword, text in _statements(name, content, encoding):
        if keyword == "#":
            # The comments above an obsolete entry are its own.
            if text.startswith("~"):
                comments = []
            else:
                comments.append(text)
            continue
        if entry.forms and not keyword.startswith("msgstr"):
            yield entry
            entry = _Entry()
        if not entry.may_take(keyword):
            raise _invalid(name, line, f"{keyword} is out of place")
        if keyword == "domain":
            continue
        if keyword == "msgid":
            entry.line, entry.comments, comments = line, comments, []
        entry.texts[keyword] = text
    if entry.forms:
        yield entry
    elif entry.texts:
        raise _invalid(name, content.rstrip().count("\n") + 1, "the last entry has no msgstr")


def _statements(name: str, content: str, encoding: str) -> Iterator[tuple[int, str, str]]:
    """Each keyword with its line and its joined strings. A comment has the keyword "#"."""
    line = start = 1
    keyword = ""
    strings: list[str] = []
    # The empty comment ends the last statement.
    for token in _TOKEN.finditer(content + "\n#"):
        if token["other"] or (token["string"] is not None and not keyword):
            raise _invalid(name, line, f"{excerpt(token[0])} is not understood")
        if token["string"] is not None:
            strings.append(token["string"])
        elif token.lastgroup:
            if keyword and not strings:
                raise _invalid(name, start, f"{keyword} has no text")
            if keyword:
                yield start, keyword, _unescaped(strings, encoding)
            if token["comment"]:
                yield line, "#", token["comment"][1:]
            start, keyword, strings = line, "".join((token["keyword"] or "").split()), []
            keyword = re.sub(r"\[0+(?=\d)", "[", keyword)
        line += token[0].count("\n")


def _unescaped(strings: list[str], encoding: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        if escape["letter"]:
            return _ESCAPED.get(escape["letter"], escape[0])
        codes = escape["bytes"].split("\\")[1:]
        values = (int(code[1:][-2:], 16) if code[0] == "x" else int(code, 8) % 256 for code in codes)
        return bytes(values).decode(encoding, "replace")

    return "".join(_ESCAPE.sub(plain, string) for string in strings)


def _invalid(name: str, line: int, cause: str) -> InputError:
    return InputError(f"{name} is not a valid PO file (line {line}: {cause}). Mend it, or export it again.")
