"""Learning a programmer from questions and their answers."""
