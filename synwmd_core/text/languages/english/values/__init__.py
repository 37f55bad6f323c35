"""Quantities, frequencies, dates and times in English text, with their bounds."""
