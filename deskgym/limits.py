"""Limits of size that the client and the services both hold to. docs/operations.md lists them."""

# Characters in an action's free text, such as a life action's `content`.
MAX_TEXT = 20_000
# Characters in an id, title, deadline or domain name of an action.
MAX_LABEL = 500
# Entries in a list of an action.
MAX_LIST = 200

MAX_STEPS = 100
MAX_INSTANCE_BYTES = 512 * 1024
MAX_LISTED_EPISODES = 1000

# Seconds that a service works on one call: if the caller names none, and at most.
DEFAULT_TIMEOUT = 60.0
MAX_TIMEOUT = 3600.0

MAX_BATCH_CALLS = 4096
# Batches are cut here, well under the 4 MiB at which other languages' stubs stop by default.
MAX_BATCH_BYTES = 1024 * 1024
MAX_REQUEST_BYTES = 16 * 1024 * 1024
# The longest history: every observation of the largest instance.
MAX_RESPONSE_BYTES = 128 * 1024 * 1024
