"""The synwmd command."""
