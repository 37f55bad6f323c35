"""Examples from the published translations of open-source programs, and from CLDR's names.

A published string counts as faithful. A change is made of two strings that are nearly alike in English, and that no
language translates alike.
"""

import io
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from babel import Locale
from babel.dates import TIMEDELTA_UNITS, format_timedelta
from babel.messages import mofile, pofile

from benchmarks.quality import catalogues as measured
from benchmarks.training.examples import Example, Spans
from benchmarks.training.revisions import differing
from synwmd_core.models.inference.registry import SHOWN_TO_WORK
from synwmd_core.support.arrays import Floats

Translations = dict[str, dict[str, str]]
"""For each English string, its translation in each language."""

_LANGUAGES = (SHOWN_TO_WORK | {"ko", "nl", "pt"}) - {"en"}
_MOST = defaultdict(lambda: 2500, de=21_000, fr=21_000, ja=19_000, es=10_000, zh=8000, ru=6000, it=5000)
"""Strings of each language."""
_PATH = re.compile(r"/(?P<language>[a-z]{2})(?:_(?!Hant|TW|HK)\w+)?/LC_MESSAGES/[^/]+\.[mp]o$")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd\d]|\{+[^{}]*\}+|<[^<>]+>")
_LONGEST = 400
_NEIGHBOURS = 6
_SYNONYM_FROM = 5
"""How often two strings that differ by the same words must be translated alike."""
_OWN_WORDS = 4
"""A string of Django with so many words was copied from there, and is left out wherever it stands."""


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", _PLACEHOLDER.sub(" ", text).casefold()))


def _published(wheels: Path) -> Iterator[tuple[str, str, str]]:
    """English, the language and the translation."""
    for wheel in sorted(wheels.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            names = set(archive.namelist())
            for name in sorted(names):
                found = _PATH.search(name)
                is_compiled = name.endswith(".po") and f"{name[:-2]}mo" in names
                if not found or found["language"] not in _LANGUAGES or is_compiled:
                    continue
                read = mofile.read_mo if name.endswith(".mo") else pofile.read_po
                for message in read(io.BytesIO(archive.read(name))):
                    if isinstance(message.id, str) and isinstance(message.string, str) and not message.fuzzy:
                        yield " ".join(message.id.split()), found["language"], " ".join(message.string.split())


def _names_of(locale: Locale) -> dict[str, str]:
    groups: list[Mapping[Any, str]] = [
        {code: name for code, name in locale.languages.items() if len(code) == 2},
        locale.territories,
        _relative_times(locale),
        *(names["format"][width] for names in (locale.months, locale.days) for width in ("wide", "abbreviated")),
    ]
    return {f"{place} {key}": name for place, group in enumerate(groups) for key, name in group.items()}


def _relative_times(locale: Locale) -> dict[str, str]:
    """Such as "in 3 hours"."""
    units = ("minute", "hour", "day", "week", "month", "year")
    spans = {
        f"{count} {unit}": timedelta(seconds=count * dict(TIMEDELTA_UNITS)[unit])
        for unit in units
        for count in (-3, -1, 1, 5)
    }
    return {key: format_timedelta(span, threshold=1, add_direction=True, locale=locale) for key, span in spans.items()}


def _names() -> Iterator[tuple[str, str, str]]:
    """Of languages, countries, months, days and times."""
    english = _names_of(Locale("en"))
    for language in sorted(_LANGUAGES):
        names = _names_of(Locale(language))
        yield from ((english[key], language, name) for key, name in names.items() if key in english)


@cache
def _measured() -> set[str]:
    found = set()
    for language in measured.LANGUAGES:
        sources = [_plain(string.source) for string in measured.strings(language)]
        found |= {*sources[: measured.STRINGS], *(own for own in sources if len(own.split()) >= _OWN_WORDS)}
    return found


def without_measured(examples: Iterable[Example]) -> list[Example]:
    """A short string that was written for training can equal a measured one by chance."""
    return [example for example in examples if _plain(example.a.partition(" [context:")[0]) not in _measured()]


def translations(wheels: Path) -> Translations:
    """Without any string that is measured, in whatever language or program it stands."""
    found: Translations = defaultdict(dict)
    for english, language, translation in (*_published(wheels), *_names()):
        is_usable = _plain(english) and _plain(translation) and len(english) < _LONGEST
        has_its_placeholders = Counter(_PLACEHOLDER.findall(english)) == Counter(_PLACEHOLDER.findall(translation))
        is_translated = _plain(english) != _plain(translation)
        if is_usable and has_its_placeholders and is_translated and _plain(english) not in _measured():
            found[english].setdefault(language, translation)
    return found


def _nearest(vectors: Floats) -> list[list[int]]:
    nearest = []
    for first in range(0, len(vectors), 1000):
        cosines = vectors[first : first + 1000] @ vectors.T
        nearest += np.argpartition(-cosines, _NEIGHBOURS + 1, axis=1)[:, : _NEIGHBOURS + 1].tolist()
    return nearest


def neighbours(strings: Translations) -> dict[str, list[str]]:
    """For each string, those that are near in meaning, and yet mean something else."""
    from sentence_transformers import SentenceTransformer

    english = list(strings)
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    vectors = model.encode([_plain(text) for text in english], normalize_embeddings=True, batch_size=128)
    near = {text: [english[place] for place in places] for text, places in zip(english, _nearest(vectors), strict=True)}
    alike = (_difference(a, b) for a in near for b in near[a] if _is_alike_somewhere(strings[a], strings[b]))
    # Such as "edit" and "update", or a word that translators feel free to drop.
    synonyms = {words for words, count in Counter(alike).items() if count >= _SYNONYM_FROM}
    return {a: [b for b in near[a] if _differ(a, b, strings) and _difference(a, b) not in synonyms] for a in near}


def _difference(first: str, second: str) -> frozenset[str]:
    return frozenset(_plain(first).split()) ^ frozenset(_plain(second).split())


def _is_alike_somewhere(first: Mapping[str, str], second: Mapping[str, str]) -> bool:
    return any(_plain(first[language]) == _plain(second[language]) for language in first.keys() & second.keys())


def _differ(first: str, second: str, strings: Translations) -> bool:
    shared = strings[first].keys() & strings[second].keys()
    stems = [
        {word[:4] for word in _plain(text).split() if len(word) > 3 or word in ("no", "not")}
        for text in (first, second)
    ]
    is_alike_somewhere = _is_alike_somewhere(strings[first], strings[second])
    has_same_placeholders = len(_PLACEHOLDER.findall(first)) == len(_PLACEHOLDER.findall(second))
    are_short = not any(stems) and _plain(first) != _plain(second)
    return (stems[0] != stems[1] or are_short) and has_same_placeholders and len(shared) > 1 and not is_alike_somewhere


def _words(text: str, spans: Spans) -> str:
    return text[slice(*spans[0])] if spans else ""


def _is_small(words: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d\u3040-\u9fff]{3,}|[\u3040-\u9fff]{2,5}", words))


class _Edits:
    """The single words in which two neighbours differ. Each can spoil any string that has it."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._others = defaultdict(set)
        for first, second in pairs:
            old, new = (
                _words(text, spans) for text, spans in zip((first, second), differing(first, second), strict=True)
            )
            if _is_small(old) and _is_small(new) and old[:3].casefold() != new[:3].casefold():
                self._others[old].add(new)
        self._without_spaces = sorted(word for word in self._others if re.match("[\u4e00-\u9fff\u30a0-\u30ff]", word))

    def applied(self, text: str, random: Random) -> str | None:
        bare = _PLACEHOLDER.sub(lambda found: " " * len(found[0]), text)
        places = [found.span() for found in re.finditer(r"\w+", bare) if found[0] in self._others]
        places += [(bare.index(word), bare.index(word) + len(word)) for word in self._without_spaces if word in bare]
        if not places:
            return None
        start, end = random.choice(places)
        return text[:start] + random.choice(sorted(self._others[text[start:end]])) + text[end:]


def _is_one_word_apart(first: str, second: str) -> bool:
    return all(_is_small(_words(*own)) for own in zip((first, second), differing(first, second), strict=True))


def _of_language(
    language: str, strings: Translations, near: Mapping[str, Sequence[str]], random: Random
) -> Iterator[Example]:
    own = {english: found[language] for english, found in strings.items() if language in found}
    close = [(a, b) for a in own for b in near[a] if b in own and _is_one_word_apart(a, b)]
    in_english, in_translation = _Edits(close), _Edits((own[a], own[b]) for a, b in close)
    every = list(own)
    for english in random.sample(every, min(len(every), _MOST[language])):
        translation = own[english]
        yield Example(english, translation, "same", "catalogues")
        is_long = len(english.split()) > 4
        others = [other for other in near[english] if other in own]
        draw = random.random()
        if is_long and draw < 0.35 and (spoilt := in_translation.applied(translation, random)):
            yield Example(english, spoilt, "changed", "catalogues", None, differing(translation, spoilt)[1])
        elif is_long and draw < 0.6 and (spoilt := in_english.applied(english, random)):
            yield Example(spoilt, translation, "changed", "catalogues", differing(english, spoilt)[1], None)
        elif others and draw < 0.95:
            other = random.choice([other for other in others if _is_one_word_apart(english, other)] or others)
            is_close = _is_one_word_apart(english, other) and _is_one_word_apart(translation, own[other])
            marks = (differing(english, other)[0], differing(translation, own[other])[1]) if is_close else (None, None)
            yield Example(english, own[other], "changed", "catalogues", *marks)
        elif not is_long:
            other = min(random.sample(every, 5), key=lambda text: abs(len(text) - len(english)))
            if _plain(own[other]) != _plain(translation):
                yield Example(english, own[other], "different", "catalogues")


def catalogue_examples(wheels: Path, random: Random) -> Iterator[Example]:
    """``wheels`` is a folder of Python packages that hold catalogues."""
    strings = translations(wheels)
    near = neighbours(strings)
    for language in sorted(_LANGUAGES):
        yield from _of_language(language, strings, near, random)
