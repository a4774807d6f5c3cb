"""A Valkey cluster on loopback: to try one, and to measure what its shards cost."""
