"""The embedded services: PostgreSQL, Redis, the worker and the local model."""
