"""What is known of a language. ``languages/registry.py`` lists them."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Language:
    code: str
    """As spaCy has it, which also gives the stop words."""
    title: str
    """Also the name of its Snowball stemmer, if there is one."""
    pipeline: str | None = None
    """spaCy's parser. Without one a text has words, but no trees."""
    megabytes: int = 0
    licence: str = ""
    """The parser's own, from its meta.json."""
    negations: str = ""
    """Never stop words. Separated by spaces."""
    frequency_code: str = ""
    """wordfreq's code, where that differs."""
    labels: tuple[tuple[str, str], ...] = ()
    """Descriptions of dependency labels, where spaCy's glossary has another scheme's."""
    flow: str | None = None
    """The asset with its flow table. Without one, word weights come from wordfreq."""
    capitalises_nouns: bool = False
    """Then capitals are spelling, and the encoder reads them even where case is ignored."""
    has_rules: bool = False
    """Whether the rules of typing and of logic, and the aligner's weights, apply."""


class LayoutWords(NamedTuple):
    """Words that tell where a sentence ends and what numbers a clause. All are in lower case, without a stop."""

    never_final: frozenset[str]
    """Abbreviations that more of the sentence always follows."""
    part_names: frozenset[str]
    """What stands before the number of a part of a document."""
    before_numbers: frozenset[str] = frozenset()
    """Abbreviations only where a number follows."""
    sometimes_final: frozenset[str] = frozenset()
    """Abbreviations that may stand inside a name."""
    often_final: frozenset[str] = frozenset()
    list_joiners: frozenset[str] = frozenset()
    never_last: frozenset[str] = frozenset()
    """A line that ends in one of these goes on."""


ENGLISH = Language(
    "en",
    "English",
    pipeline="en_core_web_sm",
    megabytes=13,
    licence="MIT",
    flow="fitted/default-flow.json.gz",
    has_rules=True,
)
