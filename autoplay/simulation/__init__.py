"""The Mesa model and its agents; batches of runs into Polars tables; storage."""
