"""Users' files as pairs, sentences and labels."""
