"""Word vectors: static and contextual back ends, and their downloads."""
