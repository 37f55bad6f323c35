"""Scores against gold values: metrics, tuning and classification."""
