"""One package for each engine: it reads, draws, batches and edits. The rest of dclint goes through `registry`."""
