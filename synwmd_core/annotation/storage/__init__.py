"""A project's SQLite file."""
