"""Times each feature through the Python API, the command line and HTTP, beside its baseline.

The main process imports no large library, since a child's peak memory starts at its parent's.
"""
