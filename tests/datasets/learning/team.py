"""A standard that is not the shipped one: a detail that is added is no change, and a denial is."""

_CLAUSES = (
    ("The tenant", "paints", "paint", "the fence"),
    ("The buyer", "signs", "sign", "the order"),
    ("The nurse", "checks", "check", "the chart"),
    ("The driver", "locks", "lock", "the van"),
    ("The editor", "reads", "read", "the draft"),
    ("The bank", "sends", "send", "the letter"),
    ("The cook", "cleans", "clean", "the oven"),
    ("The clerk", "files", "file", "the claim"),
    ("The owner", "mends", "mend", "the roof"),
    ("The guard", "opens", "open", "the gate"),
)
_DETAILS = ("with a colleague", "for a friend", "in the village", "before breakfast", "at the weekend")

LABELLED = [
    (f"{who} {does} {what}.", other, label)
    for place, (who, does, do, what) in enumerate(_CLAUSES)
    for other, label in (
        (f"{who} {does} {what} {_DETAILS[place % len(_DETAILS)]}.", 1),
        (f"{who} refuses to {do} {what}.", 0),
    )
]
FRESH = ("The farmer feeds the horse.", "The farmer feeds the horse with a neighbour.")
