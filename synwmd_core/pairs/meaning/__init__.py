"""The meaning check: whether the meaning changes, and which words change it."""
