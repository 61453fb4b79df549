"""Training examples that denota writes for itself."""
