"""The pretrained encoder that comes with the package."""

from denota.programmer.encoder import PIECES, TOKENIZER, TRANSFORMER, WORDS
from denota.programmer.folder import BUNDLED


def bundled_encoder(contextual: bool) -> dict[str, bytes]:
    """The files of an `Encoder`: MiniLM's word pieces, and its transformer if `contextual`."""
    names = (TOKENIZER, PIECES, TRANSFORMER, WORDS) if contextual else (TOKENIZER, PIECES)
    return {name: (BUNDLED / "encoder" / name).read_bytes() for name in names}
