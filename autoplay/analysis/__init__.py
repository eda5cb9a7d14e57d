"""Tables in, plain results out."""
