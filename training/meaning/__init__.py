"""Fits the cut-offs of matching by meaning to invented, model-labelled examples."""
