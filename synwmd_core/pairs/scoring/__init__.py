"""From two texts to their explanation."""
