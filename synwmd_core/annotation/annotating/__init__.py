"""What one annotator is shown, and in which order."""
