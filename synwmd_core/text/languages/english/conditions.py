"""The words that relate one part of a sentence to another: conditions, exceptions, causes and the order of events."""

from collections.abc import Iterator, Sequence

from synwmd_core.text.languages.clauses import Clauses
from synwmd_core.text.languages.english.phrases import PhraseTable, word_set
from synwmd_core.text.languages.records import ClauseRelation as Relation
from synwmd_core.text.languages.records import Subordinate
from synwmd_core.text.tokens import Token, norm_at

_IF = "if, provided|providing that?, as|so long as, in the event that|of?, on the? condition that, in case of"
_RELATIONS: PhraseTable[Relation | None] = PhraseTable(
    {
        Relation.IF: _IF + ", subject to, assuming that, conditional|contingent|conditioned on|upon, should",
        Relation.ONLY_IF: ", ".join(f"only|solely {pattern}" for pattern in (*_IF.split(","), "when|where")),
        Relation.IF_AND_ONLY_IF: "if and only if",
        Relation.UNLESS: "unless, except|save if|when|where, unless and until",
        Relation.EVEN_IF: "even if|when|where, whether or not, regardless|irrespective of whether?, "
        "no matter whether|if",
        Relation.WHEN: "when|whenever|where|once|upon",
        Relation.EXCEPT: "except for?, excepting|excluding, other than, with the exception of, save for, "
        "not including|counting, exclusive of, apart|aside from",
        Relation.INCLUDING: "including, inclusive of",
        Relation.BECAUSE: "because of?, due|owing to, as a result of, on account of",
        Relation.DESPITE: "although|despite, even? though, in spite of",
        Relation.BEFORE: "before, prior to, ahead of, in advance of",
        Relation.AFTER: "only? after, following, subsequent to",
        Relation.UNTIL: "until|till",
        None: "as if|though, if any|so|not, the following, LOOK|NAME after, what if",
    }
)
_ASKING = word_set("ask check clear confirm decide determine doubt know see sure unclear unsure verify wonder")
_STOPS = word_set(", ; : . ! ? ( ) — – --")


def _relates(tokens: Sequence[Token], clauses: Clauses, words: tuple[int, ...]) -> bool:
    """Whether the phrase joins two parts here, unlike the "if" of "ask if" or the "following" of "following day"."""
    first = tokens[words[0]]
    if first.norm == "should":
        return tokens[first.head].dep == "advcl" and words[0] == clauses.subtree(first.head)[0]
    if first.norm == "if" or first.norm == "whether":
        return not any(token.lemma in _ASKING for token in tokens[max(0, words[0] - 2) : words[0]])
    if first.norm in ("provided", "providing"):
        # Not "the goods provided" or "provided by".
        is_verb = bool(clauses.children(words[0], "aux", "auxpass", "nsubj", "nsubjpass"))
        opens = tokens[words[-1]].norm == "that" or any(
            token.dep in ("nsubj", "nsubjpass") for token in tokens[words[0] + 1 : words[0] + 4]
        )
        return opens and not (is_verb and norm_at(tokens, words[0] - 1) != ",")
    return first.norm != "following" or first.dep != "amod"


def _body(tokens: Sequence[Token], clauses: Clauses, words: tuple[int, ...]) -> tuple[int, ...]:
    """The words that the phrase introduces: as far as the tree says, or else to the next stop."""
    last = tokens[words[-1]]
    is_marker = last.dep in ("mark", "advmod", "aux") and last.head > words[-1]
    top = last.head if is_marker else words[-1]
    end = clauses.subtree(top)[-1]
    # The parser may take the subject of a clause for the object of a preposition.
    is_cut_short = end == words[-1] + 1 and tokens[end].pos == "PRON"
    if end == words[-1] or is_cut_short or tokens[top].head == top:
        end = next((i for i in range(words[-1] + 2, len(tokens)) if tokens[i].norm in _STOPS), len(tokens)) - 1
    while end > words[-1] and not tokens[end].is_word:
        end -= 1
    return tuple(range(words[-1] + 1, end + 1))


def find_subordinates(tokens: Sequence[Token], clauses: Clauses) -> Iterator[Subordinate]:
    for words, relation in _RELATIONS.find(tokens):
        if relation is None or not _relates(tokens, clauses, words):
            continue
        body = _body(tokens, clauses, words)
        if not body:
            continue
        head = next((i for i in body if tokens[i].is_word and tokens[i].head not in body), body[0])
        # Climb out of this part, to the verb of the clause that it depends on.
        main = head
        for _ in tokens:
            if main in body or main in words:
                main = tokens[main].head
        main = clauses.head_of[main]
        if relation in (Relation.IF, Relation.WHEN):
            # "May only be used if" is "may be used only if".
            only = [i for i in clauses.children(main, "advmod") if tokens[i].norm == "only" and i < words[0]]
            if only:
                relation = Relation.ONLY_IF
                words = (only[0], *words)
        yield Subordinate(relation, words, body)
