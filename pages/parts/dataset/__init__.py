"""The pieces of the Dataset page. All that they keep is in the visitor's own session."""
