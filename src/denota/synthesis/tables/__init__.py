"""Training examples over tables: model-written ones, and ones worded by a grammar."""
