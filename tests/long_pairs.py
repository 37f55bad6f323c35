"""Pairs at the length of real news and contracts, by their rough number of words a side."""

A25 = (
    "The city council voted on Tuesday to close the old bridge to cars after engineers found cracks in two of its "
    "pillars below the road."
)
B25 = (
    "After cracks were discovered by engineers in a pair of the supports, councillors decided this week that drivers "
    "may no longer use the historic crossing."
)
PAIRS = {
    3: ("Prices rose sharply.", "Costs climbed steeply."),
    25: (A25, B25),
    30: (
        f"Despite protests from local shopkeepers, {A25[0].lower()}{A25[1:]}",
        f"{B25[:-1]}, which angered several shopkeepers.",
    ),
    40: (
        "If the Supplier fails to deliver the goods by the agreed date, the Customer may cancel the order by written "
        "notice and shall be entitled to a full refund of all sums paid within thirty days of that notice.",
        "The Customer may cancel the order by giving notice in writing, and shall receive within sixty days a full "
        "refund of every sum that it has paid, if the goods are not delivered by the Supplier on the agreed date.",
    ),
    60: (
        f"{A25[:-1]}, although the shopkeepers on the northern bank, who depend on passing traffic for most of their "
        "income, had warned in an open letter that a long closure would force several family businesses to shut down.",
        "Although traders north of the river, whose earnings mostly come from motorists, publicly cautioned that many "
        f"small firms run by families would not survive if the works dragged on for months and months, a{B25[1:]}",
    ),
}
