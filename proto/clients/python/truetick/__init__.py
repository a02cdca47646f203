"""A client of the Truetick game server. docs/client.md is the manual."""
from .client import Client, create_match
from .line import Refused
from .shapes import Argument, Created, Entity, Event, Message, OwnCommand, OwnEvent, Row, ScriptError

__all__ = ["Argument", "Client", "Created", "Entity", "Event", "Message", "OwnCommand", "OwnEvent",
           "Refused", "Row", "ScriptError", "create_match"]
