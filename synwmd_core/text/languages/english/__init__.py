"""English words and rules: negation, numbers, opposites, roles and WordNet."""
