"""What the two ends of a service's batch stream agree on."""

import re
from typing import Any

from google.protobuf.descriptor import ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from deskgym.v1 import env_service_pb2, grader_service_pb2

# Calls or results in one message. Smaller than the limit on purpose: a crowd of agents then moves
# as several batches, and the client and both services work on different ones at the same time.
BATCH_SIZE = 64


class Contract:
    """A service's unary methods, by their field names in a batch, and the batch's own messages."""

    def __init__(self, service: ServiceDescriptor, title: str) -> None:
        self.name = service.full_name
        self.title = title
        self.methods = {
            re.sub(r"\B([A-Z])", r"_\1", method.name).lower(): method
            for method in service.methods
            if method.name != "Batch"
        }
        batch = service.methods_by_name["Batch"]
        self.batch_request: Any = GetMessageClass(batch.input_type)
        self.batch_response: Any = GetMessageClass(batch.output_type)


ENV = Contract(env_service_pb2.DESCRIPTOR.services_by_name["EnvService"], "environment service")
GRADER = Contract(grader_service_pb2.DESCRIPTOR.services_by_name["GraderService"], "grader")
