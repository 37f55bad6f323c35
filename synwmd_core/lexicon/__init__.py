"""What English words mean to one another, by general rules and WordNet: relations, numbers and negation."""
