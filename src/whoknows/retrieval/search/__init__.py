"""Finds text: statements by keyword in the full-text index, and passages by meaning among the vectors."""
