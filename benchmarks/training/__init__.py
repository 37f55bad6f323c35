"""Trains the adapters of the meaning check's inference models. ``docs/evaluation.md`` has the commands.

- ``prepare``: the first command. It writes one file of examples from all the data.
- ``train``: the second. It needs that file, and none of the data.
- ``examples``: the record of one example, and their file.
- ``revisions``: examples from our model-labelled revisions in ``data/``.
- ``public``: examples from the public sets that may be fitted on.
- ``answers``: examples of passages that do or do not back an answer.
- ``catalogues``: examples from published translations of programs.
- ``batches``: examples as the passes and the targets of a training step.
- ``network``: the inference model with its adapter and its heads, the loss, and the adapter's file.
- ``eight_bits``: the frozen layers in eight bits, for training without a GPU.
"""
