"""Projects to and from files."""
