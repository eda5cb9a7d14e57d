"""The settings and files of a Fate adventure."""
