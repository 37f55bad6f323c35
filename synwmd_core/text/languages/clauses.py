"""A sentence's tree, read as clauses."""

from collections.abc import Sequence

from synwmd_core.text.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_CLAUSAL = ("advcl", "ccomp", "relcl", "acl", "parataxis", "csubj")


class Clauses:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._children: list[list[int]] = [[] for _ in tokens]
        roots: list[int] = []
        for index, token in enumerate(tokens):
            if token.head == index:
                roots.append(index)
            else:
                self._children[token.head].append(index)
        self.head_of = list(range(len(tokens)))
        """The verb of each token's own clause."""
        self.root_of = list(range(len(tokens)))
        for root in roots:
            for index in self._descend(root)[1:]:
                token = tokens[index]
                self.root_of[index] = root
                heads_a_clause = token.dep in _CLAUSAL or (token.dep == "conj" and token.pos in ("VERB", "AUX"))
                if not heads_a_clause:
                    self.head_of[index] = self.head_of[token.head]

    def _descend(self, top: int) -> list[int]:
        """This token and all below it, each head before its dependents."""
        found = [top]
        for index in found:
            found += (child for child in self._children[index] if child != top)
        return found

    def children(self, index: int, *labels: str) -> list[int]:
        return [child for child in self._children[index] if not labels or self._tokens[child].dep in labels]

    def subtree(self, index: int) -> list[int]:
        return sorted(self._descend(index))

    def subject(self, index: int) -> int | None:
        """The subject of this token's clause. A verb that is joined to another shares that one's."""
        verb = self.head_of[index]
        for _ in self._tokens:
            if subjects := self.children(verb, *SUBJECTS):
                return subjects[0]
            if self._tokens[verb].dep != "conj":
                break
            verb = self._tokens[verb].head
        return None

    def is_finite(self, verb: int) -> bool:
        """Whether the verb states something or gives an order, unlike an infinitive or a bare participle."""
        helpers = [self._tokens[index] for index in (verb, *self.children(verb, "aux", "auxpass"))]
        return any(token.tag in ("VBZ", "VBP", "VBD", "MD") for token in helpers) or self.is_order(verb)

    def is_order(self, verb: int) -> bool:
        """Whether the verb is an imperative."""
        token = self._tokens[verb]
        helpers = {self._tokens[index].norm for index in self.children(verb, "aux")}
        return token.head == verb and token.tag == "VB" and helpers <= {"do"} and self.subject(verb) is None
