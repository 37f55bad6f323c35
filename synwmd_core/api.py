"""The public functions. Each checks its arguments, and hands the work to ``pairs``, ``documents`` or ``datasets``.

They import the last two only when they are called, so that a script that compares one pair starts quickly.
"""

from collections.abc import Hashable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, cast

from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.errors import InputError
from synwmd_core.pairs.meaning.options import meaning_options
from synwmd_core.pairs.scoring.scorer import Scorer, settings_for
from synwmd_core.results import AnswerCheck, DocumentComparison, Explanation
from synwmd_core.text.limits import check_pair

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = [
    "AnswerCheck",
    "DocumentComparison",
    "Explanation",
    "PairScore",
    "compare",
    "compare_documents",
    "score_frame",
    "score_pairs",
]


def compare(
    a: str,
    b: str,
    method: str = "synwmd",
    embedding: object = None,
    *,
    meaning: bool = False,
    glossary: Iterable[Iterable[str]] | None = None,
    distinct: Iterable[Iterable[str]] | None = None,
    inference_model: str | None = None,
    **settings: object,
) -> Explanation:
    """Explain the similarity of two sentences and, with ``meaning``, check whether the meaning changes.

    Args:
        a: The first sentence, of up to 400 words.
        b: The second sentence, with the same limit.
        method: How similarity is measured, such as ``"synwmd"``, ``"hybrid"`` or ``"itemised"``.
        embedding: What turns words into vectors: a name such as ``"minilm"`` or ``"hf:NAME"``, a file of vectors, or a
            loaded model. None is the language's default.
        meaning: Whether to check the meaning too, which takes far longer than a score.
        glossary: Groups of terms that the check takes as the same, such as ``[["Tenant", "Lessee"]]``.
        distinct: Groups of terms that are never the same, such as ``[["warrants", "believes"]]``.
        inference_model: The check's model: ``"large"`` (the default), ``"fast"``, a folder, or a name on
            huggingface.co. It needs ``meaning=True``, as do ``glossary`` and ``distinct``.
        **settings: Any other setting, such as ``language="de"``. The result's ``to_dict()`` has them under
            ``settings``.

    Returns:
        The score and the steps behind it. With ``meaning``, it also has the check's answer and every difference.

    Raises:
        SynWMDError: A text, a setting or a model cannot be used. The message gives the cause and the remedy.
    """
    check_pair(a, b)
    options = meaning_options(meaning, glossary, inference_model, distinct)
    scorer = Scorer(settings_for(method, embedding, settings))
    return Explanation._from_record(scorer.compare(a, b, meaning=options))


def compare_documents(
    a: str | PathLike[str] | Sequence[str],
    b: str | PathLike[str],
    method: str = "synwmd",
    embedding: object = None,
    *,
    one_way: bool = False,
    question: str | None = None,
    glossary: Iterable[Iterable[str]] | None = None,
    distinct: Iterable[Iterable[str]] | None = None,
    inference_model: str | None = None,
    **settings: object,
) -> DocumentComparison:
    """Match the sections and sentences of two texts, and find where the meaning changes.

    The meaning check always runs, so there is no ``meaning`` keyword.

    Args:
        a: The earlier text or the source, of up to 50,000 words. A ``Path`` is read as ``synwmd diff`` reads it. A
            string is always the text itself, whose headings, lists and tables are recognised from its lines. With
            ``one_way`` it may be a list of passages.
        b: The later text, or the answer or summary that was made from the source. It may be a ``Path`` too.
        method: How two matched sentences are scored, as for ``compare``. It does not affect the meaning check.
        embedding: The model for that score and for finding which sentences belong together, as for ``compare``.
        one_way: Whether to check only that ``a`` backs what ``b`` says. ``b`` may then leave out parts of ``a``.
        question: The question that ``b`` answers, so that a bare "Yes." can be judged. It needs ``one_way``.
        glossary: Groups of terms that the check takes as the same, such as ``[["Tenant", "Lessee"]]``.
        distinct: Groups of terms that are never the same, such as ``[["warrants", "believes"]]``.
        inference_model: ``"fast"``, or another model for the check, as for ``compare``.
        **settings: Any setting of ``compare``, such as ``language="de"``.

    Returns:
        The matches and the changes of meaning. With ``one_way`` it is an ``AnswerCheck``, which also has the claims.

    Raises:
        SynWMDError: A text is empty or too long, or a file, a setting or a model cannot be used.
    """
    from synwmd_core.documents.answers.check import answered, check_answer
    from synwmd_core.documents.compare import compare_texts
    from synwmd_core.documents.limits import check_document
    from synwmd_core.documents.readers.any_file import read_document
    from synwmd_core.documents.readers.outline import Outline

    options = meaning_options(meaning=True, glossary=glossary, inference_model=inference_model, distinct=distinct)
    chosen = settings_for(method, embedding, settings)
    first = read_document(Path(a)) if isinstance(a, PathLike) else a
    second = read_document(Path(b)) if isinstance(b, PathLike) else b
    if one_way:
        given = answered(first, second, question)
        return AnswerCheck._from_record(check_answer(Scorer(chosen), given, options))
    if question is not None or isinstance(a, list | tuple):
        raise InputError("A question, or a list of passages, belongs to the check of an answer. Add one_way=True.")
    for which, text in (("Text A", first), ("Text B", second)):
        if not isinstance(text, Outline):
            check_document(cast(str, text), which)
    return DocumentComparison._from_record(compare_texts(Scorer(chosen), cast(Outline | str, first), second, options))


def score_pairs(
    pairs: Iterable[tuple[str, str]],
    method: str = "synwmd",
    embedding: object = None,
    *,
    workers: int = 1,
    scheduler: str | None = None,
    meaning: bool = False,
    glossary: Iterable[Iterable[str]] | None = None,
    distinct: Iterable[Iterable[str]] | None = None,
    inference_model: str | None = None,
    **settings: object,
) -> list[PairScore]:
    """Score many pairs of sentences.

    Args:
        pairs: Each pair is two strings. A pandas frame with two columns of text also serves.
        method: How similarity is measured, as for ``compare``.
        embedding: What turns words into vectors, as for ``compare``.
        workers: The number of local processes. Above 1, a script must call under ``if __name__ == "__main__":``.
        scheduler: The address of a Dask cluster to use in place of ``workers``.
        meaning: Whether to check the meaning too, which takes far longer than a score.
        glossary: Groups of terms that the check takes as the same, such as ``[["Buyer", "Purchaser"]]``.
        distinct: Groups of terms that are never the same, such as ``[["warrants", "believes"]]``.
        inference_model: ``"fast"``, or another model for the check, as for ``compare``.
        **settings: Any setting of ``compare``. ``flow="dataset"`` learns the words' weights from these pairs.

    Returns:
        A ``PairScore`` for each pair, in order. A pair that cannot be scored has an ``error``.

    Raises:
        SynWMDError: A setting or a model cannot be used, or a worker stopped.
    """
    from synwmd_core.datasets.batch.frame_columns import is_frame, pairs_in_frame
    from synwmd_core.datasets.batch.pairs import Wanted, scores_of

    chosen = settings_for(method, embedding, settings)
    if isinstance(pairs, str | bytes) or not isinstance(pairs, Iterable):
        raise InputError('The pairs are not a list. Pass them as [("first", "second"), …].')
    wanted = Wanted(meaning=meaning_options(meaning, glossary, inference_model, distinct))
    texts = pairs_in_frame(pairs) if is_frame(pairs) else pairs
    return scores_of(texts, chosen, wanted, workers=workers, scheduler=scheduler)


def score_frame(
    frame: "DataFrame",
    columns: Sequence[Hashable] | None = None,
    *,
    method: str = "synwmd",
    embedding: object = None,
    meaning: bool = False,
    documents: bool = False,
    one_way: bool = False,
    question_column: Hashable | None = None,
    reasons: bool = False,
    glossary: Iterable[Iterable[str]] | None = None,
    distinct: Iterable[Iterable[str]] | None = None,
    inference_model: str | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    **settings: object,
) -> "DataFrame":
    """Score each row of a pandas frame, as ``synwmd score`` does for a file.

    Args:
        frame: One pair of texts in each row. It is not changed.
        columns: The names of the two columns that hold the texts. With None, they are detected if possible.
        method: How similarity is measured, as for ``compare``.
        embedding: What turns words into vectors, as for ``compare``.
        meaning: Whether to check the meaning too, which adds ``relation``, ``same_meaning`` and ``reason``.
        documents: Whether the texts are documents, which adds ``support``, ``coverage`` and ``reason``.
        one_way: With ``documents``, whether the texts are a source and an answer that it should back. This adds
            ``grounded`` in place of ``coverage``. A source may be a list of passages. The result's
            ``attrs["columns_taken"]`` says which columns were checked.
        question_column: With ``one_way``, the column of the questions. With None, it is detected if there is one.
        reasons: Whether to add ``reason`` and ``warnings``.
        glossary: Groups of terms that the check takes as the same, such as ``[["Buyer", "Purchaser"]]``.
        distinct: Groups of terms that are never the same, such as ``[["warrants", "believes"]]``.
        inference_model: ``"fast"``, or another model for the check, as for ``compare``.
        workers: The number of local processes. Above 1, a script must call under ``if __name__ == "__main__":``.
        scheduler: The address of a Dask cluster to use in place of ``workers``.
        **settings: Any setting of ``compare``. ``flow="dataset"`` learns the words' weights from these rows.

    Returns:
        A copy of the frame with ``similarity``, ``distance``, ``rating`` and ``error``, as in ``PairScore``. A
            column that already had the name of an added one becomes ``input_NAME``.

    Raises:
        SynWMDError: The text columns cannot be found, a setting or a model cannot be used, or a worker stopped.
    """
    from synwmd_core.datasets.batch.frame_answers import answers_in_frame, scores_of_answers
    from synwmd_core.datasets.batch.frame_columns import is_frame, pairs_in_frame
    from synwmd_core.datasets.batch.frames import with_scores
    from synwmd_core.datasets.batch.pairs import Wanted, scores_of

    if not is_frame(frame):
        raise InputError(f"The frame is of type {type(frame).__name__}. Pass a pandas DataFrame, or use score_pairs.")
    if one_way and not documents:
        raise InputError("one_way checks an answer against a document. Add documents=True.")
    if question_column is not None and not one_way:
        raise InputError("question_column belongs to the check of answers. Add documents=True and one_way=True.")
    options = meaning_options(meaning or documents, glossary, inference_model, distinct)
    wanted = Wanted(reasons=reasons, meaning=options, documents=documents, one_way=one_way)
    chosen = settings_for(method, embedding, settings)
    if not one_way:
        scores = scores_of(pairs_in_frame(frame, columns), chosen, wanted, workers=workers, scheduler=scheduler)
        return with_scores(frame, scores, wanted)
    answers = answers_in_frame(frame, columns, question_column)
    if answers is None:
        return with_scores(frame, [], wanted)
    scored = with_scores(frame, scores_of_answers(answers, chosen, wanted, workers, scheduler), wanted)
    scored.attrs["columns_taken"] = answers.columns_taken
    return scored
