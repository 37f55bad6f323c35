"""Fitting the meaning check to a team's own labels."""
