"""From text to a sentence with a tree and word vectors."""
