"""Trains with each method of the two papers, and sets the scores beside the published ones."""
