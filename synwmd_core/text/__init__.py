"""Tokens, parses and subtrees."""
