"""Deskgym in the shapes that trainers expect. Import the one that you need."""
