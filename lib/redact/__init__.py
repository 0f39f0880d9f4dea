"""Finds secrets and personal details in data, and gives a copy with placeholders instead."""

from .redactor import Redactor, Secret
from .spans import CREDENTIALS, SecretKind

__all__ = ["CREDENTIALS", "Redactor", "Secret", "SecretKind"]
