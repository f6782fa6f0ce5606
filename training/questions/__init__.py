"""Fits the models that compile English to queries, and scores them on the corpus."""
