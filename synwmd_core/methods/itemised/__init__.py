"""The itemised method: a rating of 5 less a list of charges, each tied to words and a reason."""

from synwmd_core.methods.itemised.method import ItemisedMethod

__all__ = ["ItemisedMethod"]
