"""Fits the model that tells an advert's requirements from its other lines."""
