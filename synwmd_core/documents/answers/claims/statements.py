"""What each sentence of an answer claims, put so that it can be judged alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.documents.answers.claims.remarks import SURELY_A_REMARK, chances_of_a_remark
from synwmd_core.documents.context.parents import is_head
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.records import Segment
from synwmd_core.documents.support.sources import with_heads
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.text.languages.registry import discourse
from synwmd_core.text.parser import parse_texts
from synwmd_core.text.tokens import Parse, Span
from synwmd_core.text.words import is_name

_BREAK = re.compile(r"[,;:!] | - |[，；：！,;](?=[\u3040-\u9fff])")
_VERBS = ("VERB", "AUX")
_LOOK_BACK = 8
"""Sentences, in which a pronoun's meaning is looked for."""
_ECHO_WORDS = 3
"""As in "Yes, it does"."""
_FRAGMENT_TOKENS = 5
"""In a language without rules for its discourse, a sentence of no more tokens is taken for a fragment."""
_FEW_LETTERS = 16


class Statement(NamedTuple):
    segment: int
    span: Span
    text: str
    """Empty for what claims nothing."""
    is_denied: bool = False
    """Whether the answer says "No" to it."""
    offset: int | None = None
    """Where the segment's wording starts in ``text``, if it runs on unchanged to the end."""
    problem: str = ""
    """Why no model can judge it."""


def _has_verb(parse: Parse) -> bool:
    """Without a parser nothing can be told, and every sentence is taken as whole."""
    return not parse.language.pipeline or any(
        token.pos in _VERBS and token.tag not in ("VBG", "VBN") for token in parse.tokens
    )


def _is_other_item(earlier: Segment, segment: Segment) -> bool:
    """The items of a list speak of what stands before it, and not of each other."""
    return earlier.block.kind == segment.block.kind == "item" and earlier.block is not segment.block


def _clauses(parse: Parse) -> list[range]:
    """Stretches of the cleaned text. Each is a remark or a claim by itself, so that none can shelter another."""
    cuts = {found.end() for found in _BREAK.finditer(parse.cleaned)}
    cuts |= {parse.spans[word][0] for word in discourse(parse.language).asserted_clauses(parse)}
    parts = [range(*part) for part in pairwise(sorted({0, *cuts, len(parse.cleaned)}))]
    return [part for part in parts if WORD.search(parse.cleaned, part.start, part.stop)] or parts


def _only_echoes(parse: Parse) -> bool:
    """Whether it says no more than its "Yes" or "No", as in "Yes, it does"."""
    rest = [token for token in parse.tokens[1:] if token.is_word]
    are_empty = all(token.pos in ("PRON", "AUX", "PART") or token.lemma == "do" for token in rest)
    return len(rest) <= _ECHO_WORDS and are_empty


def _claimed_stretch(text: str, parts: Sequence[range], claims: Sequence[range]) -> Span:
    """From the first claim to the last. A remark is cut off only at a comma: "I doubt that it opened" stays whole."""

    def follows_break(offset: int) -> bool:
        return _BREAK.search(text, max(0, offset - 3), offset) is not None

    start, end = claims[0].start, claims[-1].stop
    if start != parts[0].start and not follows_break(start):
        breaks = list(_BREAK.finditer(text, 0, start))
        start = breaks[-1].end() if breaks else parts[0].start
    if not follows_break(end):
        end = parts[-1].stop
    return start, end


class Statements:
    def __init__(self, segments: Sequence[Segment], question: str | None, scorer: Scorer) -> None:
        self._segments, self._scorer, self._language = segments, scorer, scorer.languages[1]
        self._discourse = discourse(self._language)
        self._question = self._parse(question) if question else None
        self._asked = set(WORD.findall((question or "").lower()))
        self._heads = {
            parent for segment in segments for parent in segment.block.parents if is_head(parent, segment.block)
        }

    def _parse(self, text: str) -> Parse:
        return parse_texts([text], self._language)[0]

    def _are_remarks(self, parse: Parse, parts: Sequence[range]) -> list[bool]:
        """For each part, whether it claims nothing. One that brings a number or a name of its own always does."""
        texts = [parse.cleaned, *(parse.cleaned[part.start : part.stop] for part in parts)]
        of_whole, *of_parts = chances_of_a_remark(self._scorer.analyse(texts, side=1), self._scorer.settings.embedding)
        facts = self._new_facts(parse)
        found = []
        for part, chance in zip(parts, of_parts, strict=True):
            # A few words tell little alone, so their sentence may vouch for them.
            if len(part) <= _FEW_LETTERS and of_whole > chance:
                chance = (chance + of_whole) / 2
            found.append(chance >= SURELY_A_REMARK and not any(start in part for start in facts))
        return found

    def _new_facts(self, parse: Parse) -> list[int]:
        """Where the numbers and names start that the question lacks. A first word may only look like a name."""
        starts = []
        for token, (start, _) in zip(parse.tokens, parse.spans, strict=True):
            is_fact = any(map(str.isdigit, token.norm)) or (is_name(token) and start > 0)
            if is_fact and token.norm not in self._asked:
                starts.append(start)
        return starts

    def of(self, index: int) -> Iterator[Statement]:
        """The statements of one sentence: one, or two if it answers "Yes" or "No" and then goes on."""
        segment = self._segments[index]
        if segment.is_exact:
            yield Statement(index, segment.span, segment.wording.text, problem="No model can judge code or data")
            return
        parse = self._parse(segment.wording.text)
        # Offsets must be those of the wording, which is clean already.
        parts = _clauses(parse) if parse.cleaned == parse.text else [range(len(parse.text))]
        is_yes = self._discourse.yes_or_no(parse.text[: parts[0].stop])
        if is_yes is not None and (self._question or len(parts) == 1):
            yield self._yes_or_no(index, self._span(segment, parts[0].start, parts[0].stop), is_yes)
            parts = parts[1:]
            if not parts or _only_echoes(parse):
                return
        claims = [part for part, is_remark in zip(parts, self._are_remarks(parse, parts), strict=True) if not is_remark]
        if not claims or self._is_judged_with_others(index, parse):
            yield Statement(index, self._span(segment, parts[0].start, parts[-1].stop), text="")
            return
        start, end = _claimed_stretch(parse.text, parts, claims)
        own = parse.text[start:end].rstrip(" ,;-")
        text = self._self_contained(index, own)
        after_first_word = own.partition(" ")[2] or own
        offset = len(text) - len(own) - start if text.endswith(after_first_word) else None
        yield Statement(index, self._span(segment, start, start + len(own)), text, offset=offset)

    def _is_judged_with_others(self, index: int, parse: Parse) -> bool:
        """Whether it is the head of a row or a column, or a lead-in that its items complete."""
        block = self._segments[index].block
        if block in self._heads:
            return not _has_verb(parse)
        if index + 1 == len(self._segments):
            return False
        following = self._segments[index + 1]
        is_lead_in = parse.text.endswith(":") and block in following.block.parents[-1:]
        return is_lead_in and not _has_verb(self._parse(following.wording.text))

    @staticmethod
    def _span(segment: Segment, start: int, end: int) -> Span:
        end = start + len(segment.wording.text[start:end].rstrip(" ,"))
        return segment.wording.starts[start], segment.wording.ends[end - 1]

    def _yes_or_no(self, index: int, span: Span, is_yes: bool) -> Statement:
        asked = self._discourse.as_statement(self._question, "") if self._question else None
        if asked:
            return Statement(index, span, asked, is_denied=not is_yes)
        is_whole_answer = len(self._segments) == 1 and len(WORD.findall(self._segments[index].wording.text)) == 1
        if is_whole_answer:
            problem = "A bare yes or no can be judged only with a question that asks for one"
            return Statement(index, span, text="?", problem=problem)
        return Statement(index, span, text="")

    def _self_contained(self, index: int, text: str) -> str:
        """The text with its cell's heads, its lead-in, its question or what its pronoun stands for."""
        segment, parse = self._segments[index], self._parse(text)
        headed = with_heads(segment)
        if headed != segment.wording.text:
            return headed
        is_fragment = not _has_verb(parse) or (not self._discourse.pronouns and len(parse.tokens) <= _FRAGMENT_TOKENS)
        heads_more = segment.block.kind == "heading" and index + 1 < len(self._segments)
        if is_fragment and not heads_more:
            if lead_in := self._lead_in(segment):
                return f"{lead_in.cleaned} {text}"
            if self._question:
                return self._discourse.as_statement(self._question, text) or f"{self._question.cleaned} {text}"
        pronoun = parse.tokens[0].norm
        refers_back = pronoun in self._discourse.pronouns and self._discourse.refers_back(parse)
        if refers_back and (words := self._antecedent(index, pronoun)):
            return words + text[len(pronoun) :]
        return text

    def _lead_in(self, segment: Segment) -> Parse | None:
        """What leads to the segment with a colon, unless that is a mere remark."""
        parents = segment.block.parents
        if not parents or not parents[-1].text.endswith(":"):
            return None
        parse = self._parse(parents[-1].text)
        return None if all(self._are_remarks(parse, _clauses(parse))) else parse

    def _antecedent(self, index: int, pronoun: str) -> str:
        """What the pronoun stands for, from the nearest sentence before it or else from the question."""
        before = [self._question] if self._question else []
        for earlier in self._segments[max(0, index - _LOOK_BACK) : index]:
            if not (earlier.is_exact or _is_other_item(earlier, self._segments[index])):
                before.append(self._parse(earlier.wording.text))
        for parse in reversed(before):
            # A run of sentences with one pronoun goes on about one thing.
            if parse.tokens[0].norm != pronoun and (words := self._discourse.antecedent(parse, pronoun)):
                return words
        return ""
