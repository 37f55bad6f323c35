"""The charts of one pair."""
