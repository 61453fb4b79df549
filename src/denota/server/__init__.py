"""The web page and the HTTP service."""

from denota.server.app import create_app
from denota.server.limits import Limits
from denota.server.listening import serve

__all__ = ["Limits", "create_app", "serve"]
