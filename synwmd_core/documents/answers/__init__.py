"""The one-way check: which claims of an answer its source supports.

- ``check``: the steps from a source and an answer to an ``AnswerCheck``.
- ``claims``: what each sentence of the answer claims.
- ``verdicts``: the verdict on each claim, and its reason.
- ``records``: the frozen records of the result.

The support itself is worked out in ``documents.support``.
"""
