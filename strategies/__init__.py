"""The strategies that ship, each written as a user would write it."""
