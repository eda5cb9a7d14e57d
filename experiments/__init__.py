"""Scenarios and house rules that ship."""
