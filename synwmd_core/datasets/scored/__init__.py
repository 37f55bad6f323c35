"""A scored file, as the Dataset page shows it."""
