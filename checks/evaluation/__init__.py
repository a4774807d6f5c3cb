"""The long checks of `deskgym eval`. The tests run small versions of them."""
