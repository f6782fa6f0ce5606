"""Makes a person's record of a table's row or of nested data."""
