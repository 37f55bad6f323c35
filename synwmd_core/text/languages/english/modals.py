"""What a verb's helpers make of it: a duty, a right, advice, a forecast or a possibility, affirmed or denied."""

from collections.abc import Iterator, Sequence

from synwmd_core.text.languages.clauses import Clauses
from synwmd_core.text.languages.english.phrases import PhraseTable, word_set
from synwmd_core.text.languages.records import Force, Modal, Negation, Sense
from synwmd_core.text.tokens import Token, norm_at

_DUTY = Sense(Force.DUTY)
_PERMISSION = Sense(Force.PERMISSION)
_ADVICE = Sense(Force.ADVICE)
_FORECAST = Sense(Force.FORECAST)
_POSSIBILITY = Sense(Force.POSSIBILITY)
_ABILITY = Sense(Force.ABILITY)
_BAN = _DUTY.of_the_contrary()

_AUXILIARIES = {
    "must": (_DUTY,),
    "shall": (_DUTY, _FORECAST),
    "need": (_DUTY,),
    "should": (_ADVICE,),
    "will": (_FORECAST,),
    "would": (_FORECAST,),
    "may": (_PERMISSION, _POSSIBILITY),
    "might": (_POSSIBILITY,),
    "can": (_ABILITY, _PERMISSION, _POSSIBILITY),
    "could": (_ABILITY, _POSSIBILITY, _PERMISSION),
}
_PHRASES: PhraseTable[tuple[Sense, ...]] = PhraseTable(
    {
        (_DUTY,): "required|obliged|obligated|mandated|compelled not? to, required, HAVE got? to, NEED to, "
        "AGREE|UNDERTAKE|COVENANT not? to, HAVE|under a|an|the|no|any duty|obligation to, "
        "legally|contractually bound to, mandatory|compulsory|obligatory|necessary to?, REQUIRE, no need to",
        (_BAN,): "prohibited|forbidden|barred|banned|precluded from|to?, PROHIBIT|FORBID",
        (_PERMISSION,): "permitted|allowed|authorized|authorised|permissible to?, entitled|free to, at liberty to, "
        "HAVE|RESERVE|RETAIN a|the|no right|option to, HAVE no? permission to, PERMIT|ALLOW",
        (_PERMISSION.of_the_contrary(), _PERMISSION): "optional",
        (_ADVICE,): "ought not? to, advised|encouraged|urged not? to, recommended|advisable to?, RECOMMEND",
        (_ABILITY,): "able to, capable of, HAVE the ability to",
        (_ABILITY.negated(),): "unable to, incapable of",
        (Sense(Force.ATTEMPT),): "TRY|ATTEMPT|ENDEAVOUR|ENDEAVOR|STRIVE|AIM|SEEK not? to, "
        "USE|MAKE|EXERCISE its|their|our|his|her|all|every? commercially? "
        "reasonable|best? EFFORT|ENDEAVOUR|ENDEAVOR to",
    }
)
HEDGES = word_set(
    "ability able allow chance discretion entitle free likely maybe option optional perhaps permission permit "
    "possibility possible possibly potential potentially probably right risk seem appear sometimes"
)
_EMPTY_BEFORE_A_PHRASE = word_set("shall will would")
_SAID_OF_THE_MODAL = word_set("can could need")
"""After these, "not" denies the modal itself. After "must" it denies the action."""


def _negated_senses(senses: Sequence[Sense], word: str, negations: int) -> tuple[Sense, ...]:
    """The senses of an auxiliary under that many negations."""
    for _ in range(negations):
        if word in ("can", "could"):
            senses = [sense for sense in senses if sense.force is not Force.POSSIBILITY]
        senses = [
            sense.negated()
            if word in _SAID_OF_THE_MODAL or sense.force is Force.PERMISSION
            else sense.of_the_contrary()
            for sense in senses
        ]
        # Only the first negation depends on the word.
        word = ""
    return tuple(senses)


def _next_verb(tokens: Sequence[Token], after: int) -> int | None:
    verbs = (i for i in range(after + 1, min(after + 9, len(tokens))) if tokens[i].pos in ("VERB", "AUX"))
    first = next(verbs, None)
    return tokens[first].head if first is not None and tokens[first].dep in ("aux", "auxpass") else first


def _auxiliary(tokens: Sequence[Token], clauses: Clauses, index: int, negations: Sequence[Negation]) -> Modal | None:
    """The modal that a word such as "must" makes at this index, with the negations that belong to it."""
    token = tokens[index]
    is_modal = norm_at(tokens, index + 1) == "not" if token.norm == "need" else token.tag == "MD"
    # "Should you leave, …" is a condition.
    opens = token.norm == "should" and tokens[token.head].dep == "advcl" and index == clauses.subtree(token.head)[0]
    if not is_modal or opens:
        return None
    verb = token.head if token.dep == "aux" else _next_verb(tokens, index) or index
    clause = clauses.head_of[index]
    own = [
        item.words
        for item in negations
        if (index < item.words[0] < verb or clauses.head_of[item.words[0]] == clause)
        and (item.words[0] < verb or norm_at(tokens, item.words[0] - 1) == "be")
        and tokens[item.words[0]].norm != "without"
    ]
    denying = tuple(word for words in own for word in words)
    senses = _negated_senses(_AUXILIARIES[token.norm], token.norm, len(own))
    return Modal(words=tuple(sorted((index, *denying))), name=token.norm, senses=senses, verb=verb, takes="infinitive")


def _phrase(
    tokens: Sequence[Token],
    clauses: Clauses,
    words: tuple[int, ...],
    senses: Sequence[Sense],
    negations: Sequence[Negation],
) -> Modal | None:
    """The modal that a phrase such as "required to" makes, with its auxiliaries and negations."""
    first, last = tokens[words[0]], tokens[words[-1]]
    # The auxiliaries before the phrase belong to it, as in "shall not be required to".
    start = words[0]
    helpers = []
    while start:
        before = tokens[start - 1]
        if before.pos not in ("AUX", "ADV") and before.norm not in ("not", "no"):
            break
        if before.tag == "MD" and before.norm not in _EMPTY_BEFORE_A_PHRASE:
            break
        start -= 1
        if before.pos == "AUX":
            helpers.append(start)
    is_active = first.pos == "VERB" and not any(tokens[helper].lemma == "be" for helper in helpers)
    if last.norm in ("to", "from", "of"):
        takes = "infinitive" if last.norm == "to" else "gerund"
        verb = _next_verb(tokens, words[-1])
        if verb is not None and any(token.pos in ("NOUN", "PROPN", "DET") for token in tokens[words[-1] : verb]):
            verb = None
    elif is_active and any(tokens[helper].tag == "MD" for helper in helpers):
        # In "shall allow", the duty is to allow.
        return None
    elif is_active:
        takes = "object"
        objects = clauses.children(words[0], "xcomp", "ccomp") or clauses.children(words[0], "dobj")
        verb = objects[0] if objects else None
    else:
        takes = "nothing"
        verb = clauses.subject(words[0]) if helpers else None
    if verb is None:
        return None
    end = words[-1] if takes == "object" else words[-1] + 1
    own = []
    for item in negations:
        place = item.words[0]
        is_near = start <= place <= end or clauses.head_of[place] == clauses.head_of[words[0]]
        if is_near and place < max(verb, words[0]) and tokens[place].norm != "without":
            own.append(item)
    for item in reversed(own):
        # "Is required not to" and "agrees not to" deny the action, "is not required to" and "has no duty to" the duty.
        is_inner = item.words[0] > words[0] and tokens[item.words[0]].norm != "no"
        senses = [sense.of_the_contrary() if is_inner else sense.negated() for sense in senses]
    denying = tuple(word for item in own for word in item.words)
    name = " ".join(tokens[word].lemma for word in words if word not in denying and tokens[word].pos != "DET")
    return Modal(
        words=tuple(sorted({*helpers, *words, *denying})), name=name, senses=tuple(senses), verb=verb, takes=takes
    )


def find_modals(tokens: Sequence[Token], clauses: Clauses, negations: Sequence[Negation]) -> Iterator[Modal]:
    negations = [item for item in negations if not item.implied]
    taken: set[int] = set()
    for words, senses in _PHRASES.find(tokens):
        modal = _phrase(tokens, clauses, words=words, senses=senses, negations=negations)
        if modal and taken.isdisjoint(modal.words):
            taken.update(modal.words)
            yield modal
    for index, token in enumerate(tokens):
        if token.norm in _AUXILIARIES and index not in taken:
            rest = [item for item in negations if taken.isdisjoint(item.words)]
            if modal := _auxiliary(tokens, clauses, index, rest):
                taken.update(modal.words)
                yield modal
