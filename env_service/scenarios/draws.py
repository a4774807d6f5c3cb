"""The built-in generators draw as authors' do."""

from deskgym.authoring import Draws

__all__ = ["Draws"]
