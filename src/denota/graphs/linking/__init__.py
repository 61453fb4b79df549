"""Finds what a question may be about: entities, classes, relations, numbers and dates."""
