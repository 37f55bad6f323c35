"""A comparison of two documents: on a page, in a terminal and as a table."""
