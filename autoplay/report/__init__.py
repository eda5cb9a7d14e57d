"""Shows results. No rules and no statistics."""
