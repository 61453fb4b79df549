"""Programs, the computer that helps to write them, and the `World` on which they run."""
