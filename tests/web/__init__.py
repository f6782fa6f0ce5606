"""A package, so that its servers and its browser stop when its last test ends."""
