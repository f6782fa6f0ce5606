"""Reading the index: the evidence for each condition, ranking, and the executor."""
