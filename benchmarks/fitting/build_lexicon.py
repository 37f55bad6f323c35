"""Derives the shipped word relations from WordNet 3.0: python -m benchmarks.fitting.build_lexicon [WORDNET_FOLDER]

Without a folder, WordNet is taken from conda-forge's nltk_data (450 MB, once).
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from wordfreq import zipf_frequency

from synwmd_core.support.atomic import replacing
from synwmd_core.support.conda import fetch_conda
from synwmd_core.support.paths import asset, cache_dir
from synwmd_core.text.languages.english.wordnet import FILE, FORMAT, FORMAT_VERSION
from synwmd_core.text.languages.records import Relation

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_MIN_ZIPF = 2.5
# WordNet lists a word's senses from the commonest down. Rare senses would relate nearly any two short words.
_SYNONYM_SENSES = 5
_MAIN_SENSES = 2

SynsetId = tuple[str, str]


class Pointer(NamedTuple):
    symbol: str
    target: SynsetId
    source_word: int
    """From 1; 0 where the pointer holds for the whole synset."""
    target_word: int


class Synset(NamedTuple):
    words: list[str]
    pointers: list[Pointer]


def _records(path: Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _synset(fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    words = [re.sub(r"\(.*\)$", "", word).lower() for word in fields[4:end:2]]
    pointers = []
    for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, offset, part, ends = fields[start : start + 4]
        pointers.append(Pointer(symbol, (part.replace("s", "a"), offset), int(ends[:2], 16), int(ends[2:], 16)))
    return Synset(words, pointers)


@cache
def _is_common(word: str) -> bool:
    """One word or a phrase of two, and not rare."""
    shaped = re.fullmatch(r"[a-z][a-z.]+(_[a-z]+)?", word)
    return bool(shaped) and zipf_frequency(word.replace("_", " "), "en") >= _MIN_ZIPF


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[SynsetId, Synset] = {}
        self.ranks: dict[tuple[str, SynsetId], int] = {}
        for part, name in _PARTS.items():
            self.synsets |= {(part, row[0]): _synset(row) for row in _records(folder / f"data.{name}")}
            for row in _records(folder / f"index.{name}"):
                offsets = row[-int(row[2]) :]
                self.ranks |= {(row[0], (part, offset)): rank for rank, offset in enumerate(offsets)}

    def words(self, synset: SynsetId, senses: int) -> list[str]:
        """The words that have this synset among their first ``senses``."""
        return [word for word in self.synsets[synset].words if self.ranks[word, synset] < senses]

    def broader(self, synset: SynsetId) -> list[SynsetId]:
        return [pointer.target for pointer in self.synsets[synset].pointers if pointer.symbol in ("@", "&")]

    def pairs(self, synset: SynsetId) -> Iterator[tuple[Relation, str, str]]:
        words, pointers = self.synsets[synset]
        main = self.words(synset, _MAIN_SENSES)
        for one, other in combinations(self.words(synset, _SYNONYM_SENSES), 2):
            yield Relation.SYNONYM, one, other
        above = self.broader(synset)
        if synset[0] == "n":
            above += [higher for parent in above for higher in self.broader(parent)]
        for parent in above:
            for one, other in product(main, self.words(parent, _MAIN_SENSES)):
                yield Relation.BROADER, one, other
        for symbol, target, source_word, target_word in pointers:
            if not source_word:
                continue
            one, other = words[source_word - 1], self.synsets[target].words[target_word - 1]
            if symbol in ("+", "\\", "<"):
                yield Relation.DERIVED, one, other
            elif symbol == "!" and self.ranks[one, synset] < _SYNONYM_SENSES:
                yield Relation.OPPOSITE, one, other
                # WordNet opposes "big" to "little" only; their chief synonyms are opposed too.
                if synset[0] != "n":
                    for one, other in product(self.words(synset, 1), self.words(target, 1)):
                        yield Relation.OPPOSITE, one, other


def derive(folder: Path) -> dict[str, dict[str, str]]:
    wordnet = WordNet(folder)
    found: dict[Relation, defaultdict[str, set[str]]] = {relation: defaultdict(set) for relation in Relation}
    for synset in wordnet.synsets:
        for relation, one, other in wordnet.pairs(synset):
            # Phrases of common words pass the frequency test however rare they are, so few relations take them.
            phrases = len([entry for entry in (one, other) if "_" in entry])
            allowed = {Relation.SYNONYM: 1, Relation.OPPOSITE: 2}.get(relation, 0)
            if one != other and phrases <= allowed and _is_common(one) and _is_common(other):
                found[relation][min(one, other)].add(max(one, other))
    return {
        str(relation.name).lower(): {word: " ".join(sorted(others)) for word, others in sorted(table.items())}
        for relation, table in found.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    folder = parser.parse_args().folder
    if folder is None:
        folder = cache_dir() / "wordnet-3.0"
        fetch_conda("nltk_data", "2019.07.04", "**/corpora/wordnet/data.noun", folder)
    relations = derive(folder)
    content = {"format": FORMAT, "version": FORMAT_VERSION, "relations": relations}
    with replacing(asset(FILE)) as scratch:
        scratch.write_bytes(gzip.compress(json.dumps(content, separators=(",", ":")).encode(), mtime=0))
    asset("fitted/lexicon.LICENSE").write_bytes((folder / "LICENSE").read_bytes())
    counts = {name: sum(len(others.split()) for others in table.values()) for name, table in relations.items()}
    print(json.dumps({"pairs": counts, "bytes": asset(FILE).stat().st_size}))


if __name__ == "__main__":
    main()
