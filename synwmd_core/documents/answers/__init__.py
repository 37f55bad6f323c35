"""The one-way check: which claims of an answer its source backs.

- ``check``: the steps from a source and an answer to an ``AnswerCheck``.
- ``sentences``: the answer's sentences, each of which gets a verdict.
- ``stretches``: which stretch of the answer the model reads with which part of the source.
- ``exact``: checks numbers and the literals of code, with ``arithmetic`` for what was worked out.
- ``citations``: which passages each sentence cites.
- ``marks``: the words of an unbacked sentence that are at fault.
- ``verdicts``: the verdict on each sentence, and its reason.
- ``records``: the frozen records of the result.

The question to the model is in ``documents.support``.
"""
