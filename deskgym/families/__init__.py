"""What the services and the client share of the typed families: inbox, tasks and life."""
