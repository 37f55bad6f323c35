"""What a language's reader finds in a sentence. Words are token indices."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import Enum, IntEnum, IntFlag
from typing import NamedTuple

Places = dict[str, list[int]]
DOER = "doer"
DONE_TO = "done to"
RECEIVER = "receiver"
DESCRIBES = "describes"


class Relation(IntFlag):
    SYNONYM = 1
    """The two share one of their commoner senses."""
    DERIVED = 2
    """One is formed from the other, as "decision" from "decide"."""
    BROADER = 4
    """One is a kind of the other, or they are adjectives of similar meaning."""
    OPPOSITE = 8


class Number(NamedTuple):
    words: tuple[int, ...]
    value: Decimal | str
    """The spelling, for what holds digits but is no plain number: a time, a date, a code."""
    is_ordinal: bool = False


class Spellings(NamedTuple):
    """Where each spelling stands. A key of ``forms`` opens with its kind: word, lemma, start, number or acronym."""

    length: int
    forms: Places
    entries: Places
    """What to look up with ``relatives``: words, lemmas and phrases."""
    joined: Places
    """The single words that several tokens could be written as."""
    relatives: Callable[[str], Mapping[str, int]] = lambda entry: {}


class Bound(Enum):
    """With its direction, and whether the value itself is within it."""

    AT_MOST = -1, True
    UNDER = -1, False
    AT_LEAST = 1, True
    OVER = 1, False
    ABOUT = 0, True
    OTHER_THAN = 0, False

    def __init__(self, direction: int, includes: bool) -> None:
        self.direction = direction
        self.includes = includes


class Amount(NamedTuple):
    numbers: tuple[Decimal, ...]
    """One, or the two ends of a range."""
    unit: str
    """For pint, or a currency's code in capitals. Empty for a plain number."""
    written: str = ""
    """A plain number's sign and digits, where they could be a code's: "4.10", "0420"."""


class Day(NamedTuple):
    """What a text leaves out is None."""

    year: int | None
    month: int | None
    day: int | None
    weekday: int | None = None


Reading = Amount | Day | str


class StatedValue(NamedTuple):
    family: str
    """quantity, frequency, date, clock, ordinal or code. Only values of one family are compared."""
    core: tuple[int, ...]
    readings: tuple[Reading, ...]
    """Two for "03/05/2026" and for "biweekly"."""
    bound: Bound | None = None
    bound_words: tuple[int, ...] = ()
    is_label: bool = False
    """It follows a noun, as the number of a clause, a room or a version does."""
    is_difference: bool | None = False
    """Of a temperature: whether it is a rise or a fall. None if that is not clear."""

    @property
    def words(self) -> tuple[int, ...]:
        return tuple(sorted({*self.core, *self.bound_words}))


class Negation(NamedTuple):
    words: tuple[int, ...]
    scope: frozenset[int]
    """The words that it may be said to deny."""
    implied: bool
    """As in "failed to come": enough to agree with "did not come", but not to be charged alone."""
    target: int
    """The word that it chiefly denies."""


class NegatedForm(NamedTuple):
    """As in "non-refundable", "unpaid", "sugar-free", "free of sugar"."""

    words: tuple[int, ...]
    core: int
    """The token that holds the stem."""
    stem: str
    exact: bool
    """Whether it says just "not". To unlock is more than not to lock."""


class Force(Enum):
    """From the weakest up, with what the words do to an action, and to the action when it is denied."""

    POSSIBILITY = "leaves open", "doubts"
    ABILITY = "calls possible", "calls impossible"
    PERMISSION = "permits", "leaves optional"
    ATTEMPT = "only aims at", "only aims to avoid"
    ADVICE = "advises", "advises against"
    FORECAST = "states as certain", "rules out"
    DUTY = "requires", "forbids"


class Sense(NamedTuple):
    force: Force
    denied: bool = False
    """It is the action that is denied: a ban is a duty not to act, and "need not" is permission not to."""

    def of_the_contrary(self) -> "Sense":
        return Sense(self.force, not self.denied)

    def negated(self) -> "Sense":
        """The sense of "it is not so that …"."""
        duals = {Force.DUTY: Force.PERMISSION, Force.PERMISSION: Force.DUTY}
        return Sense(duals.get(self.force, self.force), not self.denied)


class Modal(NamedTuple):
    words: tuple[int, ...]
    """With its auxiliaries and negations."""
    name: str
    """The same for "is required to" and "were not required to"."""
    senses: tuple[Sense, ...]
    """The likeliest first."""
    verb: int
    """What it is said of."""
    takes: str
    """One of "infinitive", "gerund", "object" as in "forbids smoking", or "nothing" as in "smoking is forbidden"."""


class Level(IntEnum):
    """Each positive level implies those below it, and each negative one those above it."""

    NONE = -3
    FEW = -2
    NOT_ALL = -1
    ANY = 0
    SOME = 1
    MANY = 2
    MOST = 3
    NEARLY_ALL = 4
    ALL = 5


class Quantifier(NamedTuple):
    words: tuple[int, ...]
    scale: str
    level: Level
    target: int
    """What it counts or qualifies."""


ClauseRelation = Enum(
    "ClauseRelation",
    "IF ONLY_IF IF_AND_ONLY_IF UNLESS EVEN_IF WHEN EXCEPT INCLUDING BECAUSE DESPITE BEFORE AFTER UNTIL",
)


class Subordinate(NamedTuple):
    relation: ClauseRelation
    words: tuple[int, ...]
    """Those that state the relation, such as "provided that"."""
    body: tuple[int, ...]
    """What they introduce."""


class Role(NamedTuple):
    governor: int
    part: str
    """``DOER``, ``DONE_TO``, ``RECEIVER``, ``DESCRIBES``, a preposition, or a dependency label."""
