"""Draw order: what must stay above what, and the search for the order with the fewest batches."""
