"""What differs between two aligned sentences: words, negation, numbers, opposites, roles and order."""
