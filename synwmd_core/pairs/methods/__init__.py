"""The scoring methods and their registry."""
