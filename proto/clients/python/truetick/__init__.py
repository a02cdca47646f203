"""A client of the Truetick game server. docs/client.md is the manual."""
from .client import Client, create_match
from .line import Refused
from .shapes import Created, Entity, Event, Message, Row

__all__ = ["Client", "Created", "Entity", "Event", "Message", "Refused", "Row", "create_match"]
