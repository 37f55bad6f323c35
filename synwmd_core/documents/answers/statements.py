"""What each sentence of an answer claims, put so that it can be judged alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from synwmd_core.documents.answers.remarks import SURELY_A_REMARK, chances_of_a_remark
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
_SHORT = 3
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


class Statements:
    def __init__(self, segments: Sequence[Segment], question: str | None, scorer: Scorer) -> None:
        self._segments, self._scorer, self._language = segments, scorer, scorer.languages[1]
        self._discourse = discourse(self._language)
        self._question = self._parse(question) if question else None
        self._asked = set(WORD.findall((question or "").lower()))
        self._heads = {x for segment in segments for x in segment.block.parents if is_head(x, segment.block)}

    def _parse(self, text: str) -> Parse:
        return parse_texts([text], self._language)[0]

    def _are_remarks(self, parse: Parse, parts: Sequence[range]) -> list[bool]:
        """No part is one that brings a number or a name of its own."""
        sentences = self._scorer.analyse([parse.cleaned, *(parse.cleaned[x.start : x.stop] for x in parts)], 1)
        facts = [
            start
            for token, (start, _) in zip(parse.tokens, parse.spans, strict=True)
            if (any(map(str.isdigit, token.norm)) or (is_name(token) and start)) and token.norm not in self._asked
        ]
        whole, *chances = chances_of_a_remark(sentences, self._scorer.settings.embedding)
        # A few words tell little alone, so their sentence may vouch for them.
        chances = [
            (x + whole) / 2 if len(part) <= _FEW_LETTERS and whole > x else x
            for x, part in zip(chances, parts, strict=True)
        ]
        return [
            x >= SURELY_A_REMARK and not any(at in part for at in facts) for x, part in zip(chances, parts, strict=True)
        ]

    def of(self, index: int) -> Iterator[Statement]:
        segment = self._segments[index]
        if segment.is_exact:
            yield Statement(index, segment.span, segment.wording.text, problem="No model can judge code or data")
            return
        parse = self._parse(segment.wording.text)
        # Offsets must be those of the wording, which is clean already.
        parts = _clauses(parse) if parse.cleaned == parse.text else [range(len(parse.text))]
        opening = parse.text[: parts[0].stop]
        if (is_yes := self._discourse.yes_or_no(opening)) is not None and (self._question or not parts[1:]):
            yield self._yes_or_no(index, self._span(segment, parts[0].start, parts[0].stop), is_yes)
            parts, rest = parts[1:], [x for x in parse.tokens[1:] if x.is_word]
            # "Yes, it does" says no more.
            if not parts or (
                len(rest) <= _SHORT and all(x.pos in ("PRON", "AUX", "PART") or x.lemma == "do" for x in rest)
            ):
                return
        claims = [part for part, is_remark in zip(parts, self._are_remarks(parse, parts), strict=True) if not is_remark]
        if not claims or self._is_judged_with_others(index, parse):
            yield Statement(index, self._span(segment, parts[0].start, parts[-1].stop), "")
            return
        start, end = claims[0].start, claims[-1].stop
        # A remark goes only with its comma: "I doubt that it opened" is not "it opened".
        if start != parts[0].start and not _BREAK.search(parse.text, max(0, start - 3), start):
            start = next((x.end() for x in reversed(list(_BREAK.finditer(parse.text, 0, start)))), parts[0].start)
        end = end if _BREAK.search(parse.text, max(0, end - 3), end) else parts[-1].stop
        own = parse.text[start:end].rstrip(" ,;-")
        text = self._alone(index, own)
        offset = len(text) - len(own) - start if text.endswith(own.partition(" ")[2] or own) else None
        yield Statement(index, self._span(segment, start, start + len(own)), text, offset=offset)

    def _is_judged_with_others(self, index: int, parse: Parse) -> bool:
        """The head of a row or a column, or a lead-in that its items complete."""
        block, following = self._segments[index].block, self._segments[index + 1 : index + 2]
        if block in self._heads:
            return not _has_verb(parse)
        is_lead_in = parse.text.endswith(":") and any(block in x.block.parents[-1:] for x in following)
        return is_lead_in and not _has_verb(self._parse(following[0].wording.text))

    @staticmethod
    def _span(segment: Segment, start: int, end: int) -> Span:
        end = start + len(segment.wording.text[start:end].rstrip(" ,"))
        return segment.wording.starts[start], segment.wording.ends[end - 1]

    def _yes_or_no(self, index: int, span: Span, is_yes: bool) -> Statement:
        asked = self._question and self._discourse.as_statement(self._question, "")
        if not asked:
            is_alone = len(WORD.findall(self._segments[index].wording.text)) == 1 and not self._segments[1:]
            problem = "A bare yes or no can be judged only with a question that asks for one"
            return Statement(index, span, "?" * is_alone, problem=problem * is_alone)
        return Statement(index, span, asked, is_denied=not is_yes)

    def _alone(self, index: int, text: str) -> str:
        segment, parse = self._segments[index], self._parse(text)
        if (headed := with_heads(segment)) != segment.wording.text:
            return headed
        is_short = not _has_verb(parse) or (not self._discourse.pronouns and len(parse.tokens) <= _SHORT + 2)
        if is_short and not (segment.block.kind == "heading" and self._segments[index + 1 :]):
            lead_in = next((x.text for x in segment.block.parents[-1:] if x.text.endswith(":")), "")
            if lead_in and not all(self._are_remarks(own := self._parse(lead_in), _clauses(own))):
                return f"{own.cleaned} {text}"
            if self._question:
                return self._discourse.as_statement(self._question, text) or f"{self._question.cleaned} {text}"
        pronoun = parse.tokens[0].norm
        if pronoun in self._discourse.pronouns and self._discourse.refers_back(parse):
            earlier = (
                x.wording.text
                for x in self._segments[max(0, index - _LOOK_BACK) : index]
                if not (x.is_exact or _is_other_item(x, segment))
            )
            for before in reversed([*filter(None, [self._question]), *map(self._parse, earlier)]):
                is_chain = before.tokens[0].norm == pronoun
                if not is_chain and (words := self._discourse.antecedent(before, pronoun)):
                    return words + text[len(pronoun) :]
        return text
