"""Finds credentials and personal details in data, and gives a copy with placeholders instead."""

from .redactor import Redactor, Secret
from .sightings import Sightings
from .spans import SecretKind

__all__ = ["Redactor", "Secret", "SecretKind", "Sightings"]
