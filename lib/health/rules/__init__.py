"""What DSH 0.2.1rc2 demands of a log's rows. Tables say what each must look like, and rules how they must follow."""

from .book import Breach, RuleBook
from .envelopes import header_shape

__all__ = ["Breach", "RuleBook", "header_shape"]
