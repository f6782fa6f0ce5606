"""Fits the sentence tagger and the models that choose a document's subject: `python -m training.bios`."""
