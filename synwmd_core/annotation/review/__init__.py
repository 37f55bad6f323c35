"""Agreement, disputes and the gold set."""
