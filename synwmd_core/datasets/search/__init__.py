"""The nearest sentences to a query."""
