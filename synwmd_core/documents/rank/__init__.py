"""How much each change matters, and the order of the entries that a reviewer goes through.

Entries are listed by their weight, from 0 to 1, heaviest first. Equal weights keep the order of the document, and what
only moved comes last. The weight is ``weight`` in the JSON. An entry gets it in these steps, one module each:

- ``importance``: how much a sentence says, from 0 to 1. A duty, a right or a value is high, and a courtesy is low.
- ``weights``: the weight of each change and each match. **To change the ranking, start here.**
    - One change: chance that the meaning changed × confidence in this change × its kind × (0.3 + 0.7 × importance).
      The changed words can raise the factor for the kind: to over 0.8 if one states a value or a duty.
    - A changed match: its heaviest change, and a little for the next.
    - A named change in another context, such as under another heading: at least 0.7 × chance that the meaning changed.
    - A changed match in which the check names no change: chance that the meaning changed × importance / 2.
    - An added or removed sentence: up to 0.9 if it binds, and else 0.7. Less only if just the same is said elsewhere.
    - An edit that no model reads, as of code, and a picture that may differ: fixed weights.
- ``repeats``: a replacement that recurs, such as a renamed party, is one entry with the weight of its heaviest match.
  Each of its other matches keeps a fifth of its own weight. A match that also has changes that do not recur gets an
  entry of its own, weighed by those changes alone.
- ``wholes``: a section, list or row that is added or removed is one match, weighed by its heaviest sentence.
- ``entries``: makes the entries, and sorts them. A notice of what was not compared stays below every changed value.

``actors`` finds who acts in a sentence, which a reason names first. ``overview`` sums the entries up by clause.

So a change ranks low if the meaning check was unsure (``meaning.same`` in the JSON is high), if it is an edit of a few
ordinary words, or if its sentence has no duty and no value. Ranking never alters a status.

An answer has no entries: its claims are listed least supported first.
"""
