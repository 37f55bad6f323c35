"""Any file as rows of cells, and rows as any file."""
