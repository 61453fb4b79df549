"""Linking: what the words of a question may stand for in a table."""
