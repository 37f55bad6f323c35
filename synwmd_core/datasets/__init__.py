"""Files of sentences: reading, writing, batch scoring, search and evaluation."""
