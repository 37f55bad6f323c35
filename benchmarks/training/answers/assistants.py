"""Examples from the model-labelled answers. Each is shown with other citations, courtesies and passages."""

import re
import zlib
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from benchmarks.quality.meaning_data import records
from benchmarks.training.answers.citations import Style
from benchmarks.training.answers.records import Record
from benchmarks.training.answers.tagged import FAULTS, SOMEWHERE, Case, Tagged, overlap, wholly
from benchmarks.training.examples import Example
from benchmarks.training.revisions import DATA
from synwmd_core.documents.answers.sentences import split_answer
from synwmd_core.text.languages.registry import language_named

_CITED = 0.3
_COURTEOUS = 0.15
_PADDED = 0.07
"""How often unrelated passages make the source long."""
_LONG_SOURCE = 3600
_JOINED = 0.5
"""Long answers that are joined from several, for each record."""
_SUMS_SHOWN = 3
"""There are few sums, and their tags are hard to learn."""
_COURTESY = re.compile(r"[A-Z][^\d\n:]{3,60}[.!?]")


def is_held_out(fields: dict[str, Any]) -> bool:
    """One record in twelve is not trained on, so that choices can be made on it."""
    return zlib.crc32(fields["answer"].encode()) % 12 == 0


def all_records(folder: str) -> list[dict[str, Any]]:
    return [fields for path in sorted((DATA / folder).glob("*.jsonl")) for fields in records(path)]


def _is_faulty(answer: Tagged) -> bool:
    return bool(answer.spans(*FAULTS, SOMEWHERE))


class _Cases:
    def __init__(self, folder: str, random: Random) -> None:
        self._random = random
        self.records = [Record(fields) for fields in all_records(folder) if not is_held_out(fields)]
        self._passages = [passage for record in self.records for passage in record.fields["contexts"]]
        remarks = [
            (record.answer.text, words)
            for record in self.records
            for words in record.fields.get("remarks", ())
            if _COURTESY.fullmatch(words) and record.languages[1] == "en"
        ]
        self._openings = [words for text, words in remarks if text.startswith(words) and text != words]
        self._closings = [words for text, words in remarks if text.endswith(words) and text != words]

    def of(self, record: Record) -> Iterator[Case]:
        """About as many backed ones as faulty ones."""
        random, backed, faulty = self._random, record.backed(), record.faulty()
        lacking = list(record.without_a_passage())
        if lacking and random.random() < 0.6:
            yield random.choice(lacking)
        yield from record.refusals()
        yield from map(record.case, faulty)
        count = sum(map(_is_faulty, faulty)) + (_SUMS_SHOWN if record.fields.get("sums") else 0)
        yield from (record.case(backed[index % len(backed)]) for index in range(max(count, len(backed))))

    def with_a_remark(self, text: str, *, is_remark: bool) -> Iterator[Case]:
        """A remark, or a claim that sounds like one, alone and after a backed answer."""
        words = wholly(text, "remark" if is_remark else "open").labelled("computed", ())
        first, second = self._random.sample([record for record in self.records if record.fields["question"]], 2)
        yield first.case(words)
        yield second.case(second.answer.followed_by("\n\n", words))

    def joined(self) -> Case:
        """The answers to several questions, of which none, one or more are at fault."""
        random = self._random
        first, *others = random.sample(self.records, random.randint(2, 6))
        share_at_fault = random.choice((0, 0, 0, 0.3, 0.4, 0.7))
        passages, questions, answer = [], [], None
        for record in (first, *(other for other in others if other.languages == first.languages)):
            own = random.choice((record.faulty() if random.random() < share_at_fault else []) or record.backed())
            if answer and sum(map(len, [*passages, *record.fields["contexts"], answer.text, own.text])) > _LONG_SOURCE:
                continue
            passages += record.fields["contexts"]
            questions.append(record.fields["question"])
            # An answer of a few words would leave open which question it is for.
            if len(own.text) < 60 and questions[-1]:
                own = wholly(f"**{questions[-1]}**", "remark").followed_by("\n", own)
            answer = answer.followed_by("\n\n", own) if answer else own
        assert answer
        return Case(passages, " ".join(filter(None, questions)), answer, first.languages)

    def varied(self, case: Case) -> Case:
        random, answer, is_english = self._random, case.answer, case.languages[1] == "en"
        if not answer.spans("cites") and random.random() < _CITED:
            silent = answer.spans("remark", "declines")
            sentences = split_answer(answer.text, language_named(case.languages[1])).sentences
            claims = [own.span for own in sentences if not (own.is_code or any(overlap(own.span, x) for x in silent))]
            answer = Style(random).applied(answer, claims, is_english) if claims else answer
        if is_english and case.question and not answer.spans("remark")[:1] and random.random() < _COURTEOUS:
            if random.random() < 0.5 and answer.text[0].isalpha():
                answer = wholly(random.choice(self._openings), "remark").followed_by(" ", answer)
            else:
                answer = answer.followed_by("\n\n", wholly(random.choice(self._closings), "remark"))
        return case._replace(passages=self._padded(case.passages), answer=answer)

    def _padded(self, own: Sequence[str]) -> list[str]:
        random, passages = self._random, list(own)
        draw = random.random()
        wanted = random.uniform(0.4, 1) * _LONG_SOURCE if draw < _PADDED else sum(map(len, own)) + (draw < 0.25)
        while sum(map(len, passages)) < max(1, wanted):
            other = random.choice(self._passages)
            if passages and sum(map(len, passages)) + len(other) > _LONG_SOURCE:
                break
            passages.append(other)
        random.shuffle(passages)
        return [" ".join(passages)] if random.random() < 0.15 else passages


def assistant_examples(folder: str, random: Random) -> Iterator[Example]:
    """From every file in this folder of ``data/``."""
    cases = _Cases(folder, random)
    for remark in records(DATA / "remarks.jsonl") if folder == "answers" else ():
        yield from (case.example("remarks") for case in cases.with_a_remark(remark["text"], is_remark=remark["remark"]))
    for record in cases.records:
        yield from (cases.varied(case).example(folder) for case in cases.of(record))
        if random.random() < _JOINED:
            yield cases.varied(cases.joined()).example(f"joined-{folder}")
