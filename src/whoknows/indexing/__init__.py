"""Writing the index: finding what changed, applying it, correcting and erasing."""
