"""What the public functions return: the records of ``pairs`` and ``documents``, which here can also draw themselves.

The records cannot do that where they are defined, since ``figures`` is built on them. It is imported only for drawing,
so that a script that wants a score does not wait for it.
"""

from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from synwmd_core.documents import records as document_records
from synwmd_core.documents.answers import records as answer_records
from synwmd_core.pairs import explanation as pair_records

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from synwmd_core.figures.notebook import Shown


class Drawing:
    """The methods that every result has for notebooks and reports."""

    @classmethod
    def _from_record(cls, record: "Shown") -> Self:
        return cls(**{field.name: getattr(record, field.name) for field in fields(record)})

    def _record(self) -> "Shown":
        assert isinstance(self, pair_records.Explanation | document_records.DocumentComparison)
        return self

    def figures(self) -> dict[str, "Figure"]:
        """Make the result's Plotly figures.

        Four charts are not Plotly figures, and are only in ``to_html()`` and ``save_figures()``: the word links,
        the word pairs of a method such as the hybrid, the trees and the meaning check's steps.

        Returns:
            The figures by name, such as ``plan``, ``cost``, ``flow-a`` and ``receipt``. For long sentences,
                ``plan`` joins phrases instead of single words.
        """
        from synwmd_core.figures.notebook import figures_of

        return figures_of(self._record())

    def save_figures(self, folder: str | PathLike[str], format: str = "svg") -> list[Path]:
        """Save every chart of the result as a file, with a title and a legend of its own.

        It needs the extra ``figures``, and Chromium or Chrome.

        Args:
            folder: It is made if it is missing. A figure of the same name is replaced.
            format: ``"svg"``, ``"pdf"`` or ``"png"``.

        Returns:
            The files, such as ``plan.svg``, ``tree-a.svg`` and ``pairing.svg``.

        Raises:
            SynWMDError: There is no browser, the folder cannot be written, or the result is the check of an answer,
                which has no chart.
        """
        from synwmd_core.figures.saved_figures import figures_of_result
        from synwmd_core.figures.saving import save_figures

        return save_figures(figures_of_result(self._record()), Path(folder).expanduser(), format)

    def to_html(self) -> str:
        """Make a report with every chart that the result has.

        Returns:
            One HTML page that needs no network.
        """
        from synwmd_core.figures.notebook import report_of

        return report_of(self._record())

    def _repr_html_(self) -> str:
        from synwmd_core.figures.notebook import frame_of

        return frame_of(self._record())


class Explanation(pair_records.Explanation, Drawing):
    """Why two sentences got their score. ``to_dict()`` gives what ``synwmd compare --json`` prints.

    Attributes:
        method: The name of the method that gave the score.
        similarity: From 0 to 1, or from −1 for ``model-cosine``. A cross-encoder may have a scale of its own.
        distance: The cost of moving one sentence onto the other. None if the method has no transport plan.
        rating: The expected human rating, from 0 to 5. None where the settings have no calibration.
        alignment: The links between corresponding words, each as (index of a token of A, index of a token of B).
        warnings: Messages about anything that the score ignores or barely reflects, such as an unknown word or a
            negation.
        charges: What the itemised method took off, each with its ``points`` and ``reason``. Empty for other methods.
        meaning: The answer of the meaning check, with its ``relation`` and ``same``, the chance of the same meaning.
            None without ``meaning=True``.
        changes: Every difference that the meaning check found. ``material`` is true for those that alter the meaning
            or, if the relation is ``unsure``, may alter it.
    """


class DocumentComparison(document_records.DocumentComparison, Drawing):
    """Where the meaning of two documents differs. ``to_dict()`` gives what ``synwmd diff --json`` prints.

    Attributes:
        summary: The headline, such as "1 change of meaning, 1 removal".
        changes: The changes of meaning, the most important first. Each has a ``kind``, a ``reason``, and its places
            ``a`` and ``b`` in the texts.
        similarity: How similar the documents are, from 0 to 1.
        support: How much of B is also said in A, from 0 to 1.
        coverage: How much of A is also said in B, from 0 to 1.
        warnings: Messages about what could not be read or judged as usual.
    """


class AnswerCheck(answer_records.AnswerCheck, DocumentComparison):
    """Which claims of an answer its source backs. It also has all that a ``DocumentComparison`` has.

    Attributes:
        grounded: The chance, from 0 to 1, that the source backs the answer's weakest claim. None if it claims nothing.
        refused: Whether it gives no answer: it only declines, rightly or not, or says nothing.
        claims: The claims of the answer, least backed first, each with its ``verdict`` and ``evidence``.
    """
