"""Makes a day: first each request with its answer, then the office around them."""
