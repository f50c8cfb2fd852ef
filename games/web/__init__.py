"""The pages: thin doors onto the services."""
