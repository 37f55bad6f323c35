"""The part that each word plays, read from the tree so that active and passive agree."""

from collections.abc import Sequence

from synwmd_core.text.languages.english.phrases import pair_set, word_set
from synwmd_core.text.languages.records import DESCRIBES, DOER, DONE_TO, RECEIVER, Role
from synwmd_core.text.tokens import Token

_PARTS = {
    "nsubj": DOER,
    "csubj": DOER,
    "attr": DOER,
    "nsubjpass": DONE_TO,
    "dobj": DONE_TO,
    "dative": RECEIVER,
    **dict.fromkeys(("amod", "compound", "nmod", "nummod", "poss"), DESCRIBES),
}
_PREPOSITION_PARTS = {"of": DESCRIBES, "to": RECEIVER}
_RELATIVE_PRONOUNS = frozenset({"that", "which", "who", "whom"})
_SYMMETRIC = word_set(
    "adjoin border date divorce encounter equal intersect marry match meet overlap resemble wed "
    "adjacent akin alike close comparable compatible consistent different differ distinct engaged equivalent identical "
    "married near next opposite parallel related same similar unrelated beside alongside versus vs vs. v. "
    "ally classmate colleague cousin friend neighbor neighbour partner relative rival sibling spouse teammate twin"
)
_SYMMETRIC_BEFORE_WITH = word_set(
    "agree agreement alliance argue associate chat clash coincide collaborate collide combine communicate compete "
    "conflict connect contract cooperate correlate correspond dance deal disagree discuss draw exchange fight interact "
    "link live meeting merge mix negotiate partner play quarrel reconcile share speak talk team tie together trade "
    "unite work"
)
_CONVERSE = pair_set(
    "buy|purchase|acquire/sell lend|loan/borrow give|send|pay|deliver|provide|supply|grant/receive|get|obtain "
    "teach/learn precede/follow|succeed import/export own/belong beat|defeat|win/lose bequeath/inherit "
    "parent|father|mother/child|son|daughter husband/wife employer/employee landlord/tenant teacher/student|pupil "
    "predecessor/successor ancestor/descendant creditor/debtor above|over/below|under|beneath north/south east/west "
    "left/right"
)


def _first_conjunct(tokens: Sequence[Token], index: int) -> int:
    while tokens[index].dep == "conj" and tokens[index].head != index:
        index = tokens[index].head
    return index


def _own_role(tokens: Sequence[Token], index: int) -> Role:
    token = tokens[_first_conjunct(tokens, index)]
    if token.dep not in ("pobj", "pcomp"):
        return Role(token.head, _PARTS.get(token.dep, token.dep))
    preposition = tokens[token.head]
    governor = tokens[_first_conjunct(tokens, token.head)].head
    if preposition.dep == "agent" or (preposition.norm == "by" and tokens[governor].tag == "VBN"):
        return Role(governor, DOER)
    return Role(governor, _PREPOSITION_PARTS.get(preposition.norm, preposition.norm))


def find_roles(tokens: Sequence[Token]) -> list[set[Role]]:
    """Each token's roles. In "I saw the man riding a horse", the man has two."""
    roles = [{_own_role(tokens, index)} for index in range(len(tokens))]
    for index, token in enumerate(tokens):
        head = tokens[token.head]
        if token.dep == "acl" and token.tag in ("VBG", "VBN"):
            roles[token.head].add(Role(index, DOER if token.tag == "VBG" else DONE_TO))
        elif token.norm in _RELATIVE_PRONOUNS and head.dep == "relcl":
            roles[head.head].add(_own_role(tokens, index))
    return roles


def passive_verbs(tokens: Sequence[Token]) -> set[int]:
    return {token.head for token in tokens if token.dep in ("auxpass", "nsubjpass", "agent")}


def is_symmetric(word: Token, preposition: str) -> bool:
    """Whether the word holds of two things in either order, as "meet" and "merge with" do."""
    if preposition == "with" and word.lemma in _SYMMETRIC_BEFORE_WITH:
        return True
    if word.pos == "VERB" and word.lemma in ("close", "partner", "twin"):
        return False
    return word.lemma in _SYMMETRIC or word.norm in _SYMMETRIC


def are_converse(one: Token, other: Token) -> bool:
    """Whether they tell of one event from its two ends, as "buy" and "sell" do."""
    return frozenset((one.lemma, other.lemma)) in _CONVERSE or frozenset((one.norm, other.norm)) in _CONVERSE
