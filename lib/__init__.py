"""DSH Chat Viewer: a local, read-only viewer for DeepSeek Harness sessions."""

__version__ = "2.0.0"
