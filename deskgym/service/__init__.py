"""What it takes to run as a service: dispatch, access, logs, metrics, start and stop."""
