"""The version of each family's rules.

Raise one whenever the same instance and actions could give other observations or rewards. A seed
gives the same instance under every version.
"""

from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN

RULES_VERSIONS = {
    ("inbox", RULES_CLASSIC): 1,
    ("inbox", RULES_GEN): 1,
    ("tasks", RULES_CLASSIC): 2,
    ("tasks", RULES_GEN): 2,
    ("life", RULES_CLASSIC): 3,
    ("life", RULES_GEN): 3,
}
