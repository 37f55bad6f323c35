"""What an answer claims.

- ``markup``: takes out Markdown and citation marks.
- ``statements``: each sentence as a statement that can be judged alone, with its question or its lead-in.
- ``remarks``: tells a courtesy or a refusal, which claims nothing, from a claim.
- ``parts``: narrows a claim that is not supported down to the phrase at fault.
"""
