"""The itemised method: a rating of 5 less a list of charges, each tied to words and a reason."""
