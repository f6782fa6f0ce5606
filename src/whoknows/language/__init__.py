"""Terms, sentences, names, dates and places. Word lists are the TOML files in `data/`."""
