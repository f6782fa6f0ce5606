"""Facts about one person, read from their documents and nobody else's."""
