"""What writes assets/fitted/."""
