"""The neural programmer, which scores the steps that the computer offers.

Only `network`, `policy` and `export` import torch; answering runs their ONNX export.
"""
