"""What a sentence means in its place: "Give 5 ml" says one thing under "Cats" and another under "Dogs".

A *parent* is a block that governs a sentence: a heading, the lead-in of a list, or the head of a row or a column.

- ``parents``: which parents of A go with which of B, and whether two sentences have the same ones.
- ``pair_text``: the two texts that are judged for a match. It uses the others.
- ``joined_text``: one such text, with the way back to the document's offsets.
- ``pronouns``: what a leading "It" or "They" stands for on each side.
- ``cross_references``: whether "see clause 4" still leads to the same clause.
- ``paragraphs``: the sentences around a match, which may say what it leaves out.
- ``owners``: whether an answer, a value or a note still belongs to the same question, label or sentence.
- ``exchanges``: whether two texts have taken each other's places.
- ``cells``: whether a cell still stands in the same rows and columns.
- ``numbers``: whether numbered steps are still in the same order.
- ``as_written``: changes that no model can see, of code, addresses, exponents and tick boxes.
"""
