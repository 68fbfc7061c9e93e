"""OpenAPI and Swagger descriptions."""
