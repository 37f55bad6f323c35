"""Examples for the one-way question: do these passages back this answer?

- ``tagged``: an answer with its labels, which move with every edit of it.
- ``records``: the answers that one model-labelled record gives, backed and faulty.
- ``citations``: finds the citations that a record has, and makes up others.
- ``assistants``: examples from the records, also padded to long sources and joined to long answers.
- ``summaries``: examples from the public sets of summaries, from spliced sentences and from our revisions.
"""
