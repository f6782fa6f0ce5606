"""Fits the models that ship in the package, from data that this project writes or generates."""
