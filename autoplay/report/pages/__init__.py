"""Self-contained HTML pages, each made from the JSON document of a result."""
