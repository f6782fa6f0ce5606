"""From a request and what retrieval found for it to an `Answer`. All wording is here."""
