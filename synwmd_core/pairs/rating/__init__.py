"""From a similarity to the rating that people would give it: curves, their fitting and their files."""
