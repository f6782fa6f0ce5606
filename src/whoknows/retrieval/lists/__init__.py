"""Everyone who fits a query: how far it is widened, their order, and the near misses."""
