"""Rules of value and logic, for what inference models get wrong."""
