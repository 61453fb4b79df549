"""How much one server accepts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    upload_bytes: int = 200_000_000
    """Of one file, as sent and once unpacked."""
    stored_bytes: int = 1_000_000_000
    """Of all uploads together, once unpacked. The requests in progress have as much again."""
    stored_uploads: int = 256
    idle_seconds: float = 600
    """An upload that has gone unused for this long gives way when room is needed."""
    request_bytes: int = 1_000_000
    """Of any request but an upload."""
    question_seconds: float = 30
    """Of work on one question, program or taught example."""
    silence_seconds: float = 60
    """For which a client may pause in the middle of a request."""
