"""The itemised method: a rating of 5 less a list of charges, each tied to words and a reason.

Each difference has one or more terms. A term's price is exp(weights · features), with weights that
``benchmarks/fitting/fit_itemised.py`` fits to human ratings.

- ``method``: adds up the prices, and lists the charges. Start here.
- ``terms``: the terms of each difference, with their features.
- ``items``: which findings have a price, and how a charge is worded.
- ``features``: one sentence's vectors and flow, and the features of a single word.
"""
