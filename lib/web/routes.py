"""All the routes. A handler checks its parameters, calls one function and returns data.

The page's types are generated from the handlers' return annotations: see `scripts/api_types.py`.
"""

from . import activity_routes, download_routes, health_routes, reading_routes
from .app import App

__all__ = ["ROUTES", "App"]

ROUTES = [*reading_routes.ROUTES, *activity_routes.ROUTES, *health_routes.ROUTES, *download_routes.ROUTES]
