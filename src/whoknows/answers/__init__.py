"""From a `Query` and what was found to an `Answer`. All wording is here."""
