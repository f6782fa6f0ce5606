"""Reads printed pages, from a PDF or from OCR, in the order in which a person would."""
