"""Dependency parsing with spaCy."""

import logging
import re
import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, cycle, pairwise
from typing import Any

from synwmd_core.support import downloads
from synwmd_core.support.caching import BoundedCache
from synwmd_core.text.capitals import recased
from synwmd_core.text.cleaning import EMOJI, SIGN, Cleaned, clean, plain_characters
from synwmd_core.text.language import ENGLISH, Language
from synwmd_core.text.tokens import Parse, Token
from synwmd_core.text.words import is_word

_BYTES_PER_TOKEN = 550
_MAX_NEW_STRINGS = 200_000
_BATCH = 64
_log = logging.getLogger(__name__)
_COMPONENTS = ["tok2vec", "tagger", "parser", "senter", "morphologizer", "attribute_ruler", "lemmatizer", "ner"]
_BEYOND_TREES = ("tagger", "morphologizer", "attribute_ruler", "lemmatizer")

_parses: BoundedCache[tuple[str, Language], Parse] = BoundedCache(
    32 << 20, lambda parse: _BYTES_PER_TOKEN * len(parse.tokens)
)
# A spaCy pipeline changes its vocabulary as it reads, so threads take turns.
_lock = threading.Lock()
_tokenizer_lock = threading.Lock()
_strings_at_start: dict[Language, int] = {}
"""Some pipelines come with 700,000."""


@lru_cache(4)
def pipeline(language: Language) -> Any:
    return _load(language, exclude=["ner", "senter"])


@lru_cache(4)
def _tokenizer(language: Language) -> Any:
    return _load(language, exclude=_COMPONENTS).tokenizer


def _load(language: Language, exclude: list[str]) -> Any:
    if language.pipeline is None:
        return _without_parser()
    if downloads.find_spacy(language.pipeline) is None:
        _log.warning("Fetching the %s parser: %d MB, licence %s.", language.title, language.megabytes, language.licence)
    nlp = downloads.load_spacy(language.pipeline, exclude=exclude)
    if language.has_rules:
        nlp.tokenizer.token_match = re.compile(f"{SIGN}|{EMOJI}").fullmatch
    _strings_at_start[language] = len(nlp.vocab.strings)
    return nlp


def _has_grown_too_large(vocabulary: Any, language: Language) -> bool:
    """A vocabulary keeps every word that it has seen, so only a fresh pipeline bounds its memory."""
    return len(vocabulary.strings) - _strings_at_start.get(language, 0) > _MAX_NEW_STRINGS


def _without_parser() -> Any:
    """Every token is a root. Japanese, which has no spaces, is split where its script changes."""
    import spacy

    nlp = spacy.blank("xx")
    infixes = [*nlp.Defaults.infixes, "[\u3041-\u309f]+|[\u30a0-\u30ff]+|[、。]"]
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
    return nlp


def parse_texts(texts: Sequence[str], *languages: Language) -> list[Parse]:
    """Parse each text, or take its parse from the cache. Two languages take turns, as A and B of pairs do."""
    return _parses.get_many(list(zip(texts, cycle(languages or [ENGLISH]))), _parse_new)


def parse_trees(texts: Sequence[str], *languages: Language) -> list[Parse]:
    """Like ``parse_texts`` in two thirds of the time, but without tags and lemmas, so these are not cached."""
    wanted = list(zip(texts, cycle(languages)))
    found = {key: parse for key in wanted if (parse := _parses.get(key))}
    missing = [key for key in dict.fromkeys(wanted) if key not in found]
    found.update(zip(missing, _parse_new(missing, _BEYOND_TREES), strict=True))
    return [found[key] for key in wanted]


def unparsed(text: str, language: Language) -> Parse | None:
    """The tokens alone, which is all that an encoder needs. None if the parse is at hand."""
    if _parses.get((text, language)):
        return None
    cleaned = clean(text, language)
    with _lock:
        doc = _tokenised(pipeline(language).tokenizer, cleaned)
    return _record(doc, text=text, cleaned=cleaned.text, places=_places(cleaned, doc), language=language)


def parse_tokenised(sentences: Sequence[Sequence[str]], language: Language = ENGLISH) -> list[Parse]:
    """Parse sentences that are already split into tokens, keeping exactly those tokens."""
    import spacy

    parses = []
    with _lock:
        nlp = pipeline(language)
        docs = (spacy.tokens.Doc(nlp.vocab, words=_plain_words(words, language)) for words in sentences)
        for words, doc in zip(sentences, nlp.pipe(docs, batch_size=_BATCH), strict=True):
            places = []
            start = 0
            for word in words:
                places.append((start, start + len(word)))
                start += len(word) + 1
            parses.append(
                _record(doc, text=" ".join(words), cleaned=doc.text.rstrip(" "), places=places, language=language)
            )
    return parses


def _plain_words(words: Sequence[str], language: Language) -> list[str]:
    plain = [plain_characters(word).text or word for word in words]
    if not language.has_rules:
        return plain
    text = recased(" ".join(plain))
    starts = accumulate((len(word) + 1 for word in plain), initial=0)
    return [text[start : start + len(word)] for word, start in zip(plain, starts, strict=False)]


def token_places(text: str, language: Language = ENGLISH) -> tuple[tuple[int, int], ...]:
    """Where the parser's tokens stand in the text, without the cost of parsing."""
    cleaned = clean(text, language)
    with _tokenizer_lock:
        tokenizer = _tokenizer(language)
        doc = _tokenised(tokenizer, cleaned)
        if _has_grown_too_large(tokenizer.vocab, language):
            _tokenizer.cache_clear()
    return tuple(_places(cleaned, doc))


def clear_cache() -> None:
    _parses.clear()


def _parse_new(wanted: list[tuple[str, Language]], skipped: Sequence[str] = ()) -> list[Parse]:
    found = {}
    for language in dict.fromkeys(language for _, language in wanted):
        texts = [text for text, own in wanted if own == language]
        # One batch at a time, so that a long job lets other threads in.
        for first in range(0, len(texts), _BATCH):
            batch = texts[first : first + _BATCH]
            cleaned = [clean(text, language) for text in batch]
            with _lock:
                nlp = pipeline(language)
                tokenised = [_tokenised(nlp.tokenizer, item) for item in cleaned]
                docs = list(nlp.pipe(tokenised, batch_size=_BATCH, disable=skipped))
                if _has_grown_too_large(nlp.vocab, language):
                    pipeline.cache_clear()
            for text, item, doc in zip(batch, cleaned, docs, strict=True):
                found[text, language] = _record(
                    doc, text=text, cleaned=item.text, places=_places(item, doc), language=language
                )
    return [found[key] for key in wanted]


def _tokenised(tokenizer: Any, cleaned: Cleaned) -> Any:
    """One typed character, such as "℃", may be several in the cleaned text. It still belongs to one token."""
    doc = tokenizer(cleaned.text)
    is_as_typed = isinstance(cleaned.starts, range)
    if is_as_typed:
        return doc
    places = _places(cleaned, doc)
    # The tokens that share no typed character with the one before.
    firsts = [index for index in range(len(doc)) if not index or places[index][0] >= places[index - 1][1]]
    if len(firsts) < len(doc):
        with doc.retokenize() as retokenizer:
            for first, following in pairwise([*firsts, len(doc)]):
                if following - first > 1:
                    retokenizer.merge(doc[first:following])
    return doc


def _places(cleaned: Cleaned, doc: Any) -> list[tuple[int, int]]:
    """Each token's start and end in the text as typed."""
    places = doc.to_array(["IDX", "LENGTH"]).tolist()
    return [(cleaned.starts[at], cleaned.ends[at + size - 1]) for at, size in places]


def _record(doc: Any, text: str, cleaned: str, places: list[tuple[int, int]], language: Language) -> Parse:
    tokens, spans = [], []
    for token, (start, end) in zip(doc, places, strict=True):
        form = token.text
        # Only the tokenizer's own norms ("ca" + "n't"): the vocabulary's would turn every currency into "$".
        norm = token.norm_ if token.norm != token.lex.norm or form == "n't" else form
        tokens.append(
            Token(
                text=text[start:end],
                start=start,
                end=end,
                head=token.head.i,
                dep=token.dep_,
                norm="not" if norm == "n't" else norm.lower(),
                is_word=is_word(form),
                lemma=(token.lemma_ or form).lower(),
                pos=token.pos_,
                tag=token.tag_,
            )
        )
        spans.append((token.idx, token.idx + len(form)))
    return Parse(text, tuple(tokens), cleaned=cleaned, spans=tuple(spans), language=language)
