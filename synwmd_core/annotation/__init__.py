"""Annotation projects: their store, queues, agreement and exchange formats."""
