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
# The records that one fork copies.
MAX_FORK_BYTES = 128 * 1024 * 1024
# Labels on an episode, and characters in a label's key or value.
MAX_EPISODE_LABELS = 32
MAX_EPISODE_LABEL = 200
# What a player says on closing an episode: characters of an error, and bytes of a record's JSON.
MAX_CLOSING_ERROR = 2000
MAX_CLOSING_RECORD_BYTES = 768 * 1024

# Environments with tools. Instances, states, arguments and results count as JSON text in UTF-8.
MAX_TOOL_STEPS = 5000
MAX_TOOLS = 256
MAX_TOOL_INSTANCE_BYTES = 16 * 1024 * 1024
MAX_STATE_BYTES = 2 * 1024 * 1024
MAX_RESULT_BYTES = 512 * 1024
MAX_ARGUMENTS_BYTES = 512 * 1024
MAX_COMPONENTS = 256
# The pictures of one result, or of the instructions: how many, and their bytes together.
MAX_IMAGES = 64
MAX_IMAGES_BYTES = 8 * 1024 * 1024
# All that models say to one call.
MAX_ANSWERS_BYTES = 256 * 1024
# The fields that an author attaches to an instance.
MAX_FIELDS_BYTES = 16 * 1024
# The instructions and the tools' definitions together.
MAX_BRIEFING_BYTES = 2 * 1024 * 1024
# Calls and results that an environment's code can read as `self.history`.
MAX_HISTORY_BYTES = 32 * 1024 * 1024
# The most that a `Workspace` may be given: for its folder, and for the output kept of a command.
MAX_WORKSPACE_MB = 1024
MAX_WORKSPACE_FILES = 100_000
MAX_COMMAND_OUTPUT_KB = 128

# Seconds that a service works on one call: if the caller names none, and at most.
DEFAULT_TIMEOUT = 60.0
MAX_TIMEOUT = 3600.0

# Requests, states and replies up to this size never wait for memory, since the limit on calls in
# flight bounds them.
SMALL_BYTES = 32 * 1024
MAX_BATCH_CALLS = 4096
# Batches are cut here, well under the 4 MiB at which other languages' stubs stop by default.
MAX_BATCH_BYTES = 1024 * 1024
MAX_REQUEST_BYTES = 16 * 1024 * 1024
# A grader may be sent an instance, a state and a history at once.
MAX_GRADER_REQUEST_BYTES = 64 * 1024 * 1024
# The longest history: every observation of the largest instance.
MAX_RESPONSE_BYTES = 128 * 1024 * 1024
