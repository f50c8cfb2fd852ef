"""Reads: rows in, frozen views out."""
