"""Users' environments inside the services: found and run in workers, and called through `host`."""
