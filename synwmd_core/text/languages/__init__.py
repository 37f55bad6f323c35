"""What depends on a text's language."""
