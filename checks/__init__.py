"""Long checks of what the manual claims. The tests run each of them at a small size."""
