"""Many pairs at once: here, in worker processes or on a cluster."""
