"""Questions and short answers as statements, and the clauses that assert something."""

from collections.abc import Iterator

from synwmd_core.text.languages.clauses import Clauses
from synwmd_core.text.tokens import Parse
from synwmd_core.text.words import zipf

_SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")
_ASKING = ("WP", "WP$", "WRB", "WDT")
_CLAUSES = ("ccomp", "advcl", "conj", "parataxis", "relcl", "acl")
_HELPERS = ("be", "do", "have", "can", "could", "may", "must", "shall", "should", "will", "would")
_NO_NAME = 6.0
"""On the Zipf scale. So common a word has its capital only from opening the answer."""
_UNASSERTED = ("if", "whether", "unless")


def _stretch(clauses: Clauses, top: int) -> range:
    words = clauses.subtree(top)
    return range(words[0], words[-1] + 1)


def yes_or_no(text: str) -> bool | None:
    return {"yes": True, "no": False}.get(text.strip(" .,;:!-").lower())


def as_statement(question: Parse, answer: str) -> str:
    """With the answer in the place of the asking word; without an answer, what "yes" says. Empty if it cannot tell."""
    tokens = question.tokens
    answer = answer.rstrip(".! ")
    # The words of the last sentence are ``tokens[first:last]``.
    first = max((i + 1 for i, token in enumerate(tokens[:-1]) if token.norm in ".?!"), default=0)
    last = max(i for i, token in enumerate(tokens) if token.is_word) + 1

    def text(start: int, stop: int) -> str:
        return question.cleaned[question.spans[start][0] : question.spans[stop - 1][1]] if start < stop else ""

    verb = next((i for i in range(first, last) if tokens[i].pos in ("AUX", "VERB") or tokens[i].lemma == "do"), last)
    asking = next((i for i in range(first, verb) if tokens[i].tag in _ASKING), None)
    is_yes_or_no = asking is None and not answer and verb == first
    is_answered = asking is not None and answer
    if verb == last or not (is_yes_or_no or is_answered):
        return ""
    if asking is not None and tokens[asking].norm == "how" and tokens[asking + 1].norm in ("many", "much"):
        counted = text(asking + 2, verb)
        if counted.lower() not in answer.lower():
            answer = f"{answer} {counted}"
    after = verb + 1
    if after < last and tokens[after].norm == "not":
        after += 1
    clauses = Clauses(tokens)
    subjects = (_stretch(clauses, i) for i in range(after, last) if tokens[i].dep in _SUBJECTS)
    subject = next((words for words in subjects if words.start <= after and words.stop <= last), None)
    if (subject is None or subject.stop == last) and not answer and tokens[verb].lemma in _HELPERS and after + 2 < last:
        # The parser often misreads a question. Its subject then runs up to what is said of it.
        said = (
            i for i in range(after + 1, last) if tokens[i].pos in ("VERB", "ADP", "ADV") or tokens[i].dep == "acomp"
        )
        subject = range(after, next(said, last - 1))
    if subject is None:
        return f"{answer} {text(verb, last)}." if answer else ""
    # Asked in the first person, it is answered in the second. A negative question is answered as the positive one.
    who = text(after, subject.stop)
    helper = tokens[verb].norm
    if who == "I":
        who = "you"
        helper = helper.replace("am", "are")
    opening = answer.partition(" ")[0]
    if opening.istitle() and zipf(opening.lower()) >= _NO_NAME:
        answer = answer[0].lower() + answer[1:]
    leading = text(first, asking).lower() if asking is not None else ""
    parts = who[0].upper() + who[1:], helper, text(subject.stop, last), leading, answer
    return " ".join(filter(None, parts)) + "."


def asserted_clauses(parse: Parse) -> Iterator[int]:
    """The edges of each further clause that states something, as "who built it" and "if you like" do not."""
    tokens = parse.tokens
    clauses = Clauses(tokens)
    for index, token in enumerate(tokens):
        if token.dep in _CLAUSES and token.pos in ("VERB", "AUX") and token.head != index:
            words = _stretch(clauses, index)
            opening = tokens[words.start]
            is_open = opening.norm in _UNASSERTED or (opening.tag in _ASKING and token.dep != "relcl")
            is_finite = any(word.tag in ("VBZ", "VBP", "VBD", "MD") for word in tokens[words.start : index + 1])
            if is_finite and not is_open:
                yield words.start
                if words.stop < len(tokens) and tokens[words.stop].is_word:
                    yield words.stop
