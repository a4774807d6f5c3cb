"""Batch evaluation: plays runs through the client, keeps them in folders, and reads them."""
