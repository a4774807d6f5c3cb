"""How each family moves."""
