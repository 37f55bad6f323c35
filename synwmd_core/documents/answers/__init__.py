"""The one-way check: which claims of an answer its source backs."""
