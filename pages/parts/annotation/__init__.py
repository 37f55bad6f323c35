"""The pieces of the Annotate and Review pages."""
