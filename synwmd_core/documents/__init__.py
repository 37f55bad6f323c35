"""Two long texts: split into sentences, matched, and judged for changes of meaning."""
