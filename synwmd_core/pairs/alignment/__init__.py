"""The word links that a person would draw. Unlike a transport plan, they may leave a word alone."""
