"""The server behind `halma serve`. Its JSON API is public (docs/web-api.md); nothing in this package is."""

__all__: list[str] = []
