"""Checks people against a set of requirements, such as an advert's, and ranks them by how many they meet."""
