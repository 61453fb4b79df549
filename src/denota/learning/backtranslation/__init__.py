"""Back-translation: a second model, which writes a program's question.

`subwords` and `reranker` need no torch, so answering can use them.
"""
