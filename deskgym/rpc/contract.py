"""What the two ends of a service's batch stream agree on."""

import re
from typing import Any

from google.protobuf.descriptor import Descriptor, ServiceDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from deskgym.errors import DeskgymError, InvalidAction, InvalidRequest
from deskgym.limits import MAX_BATCH_BYTES, MAX_GRADER_REQUEST_BYTES, MAX_REQUEST_BYTES
from deskgym.v1 import env_service_pb2, grader_service_pb2

# Calls or results in one message. Smaller than the limit on purpose: a crowd of agents then moves
# as several batches, and the client and both services work on different ones at the same time.
BATCH_SIZE = 64
# Twice the largest action that the limits of its fields allow.
_MAX_ENV_CALL_BYTES = 1024 * 1024


class Contract:
    """A service's unary methods, by their field names in a batch, and the batch's own messages."""

    def __init__(self, service: ServiceDescriptor, title: str, max_call_bytes: int) -> None:
        self.name = service.full_name
        self.title = title
        self.max_call_bytes = max_call_bytes
        # A caller adds to a batch until it has passed MAX_BATCH_BYTES.
        self.max_message_bytes = max(MAX_REQUEST_BYTES, max_call_bytes + 2 * MAX_BATCH_BYTES)
        self.methods = {
            re.sub(r"\B([A-Z])", r"_\1", method.name).lower(): method
            for method in service.methods
            if method.name != "Batch"
        }
        batch = service.methods_by_name["Batch"]
        self.batch_request: Any = GetMessageClass(batch.input_type)
        self.batch_response: Any = GetMessageClass(batch.output_type)
        self.outgoing_calls = _taking_bytes(batch.input_type)
        self.outgoing_results = _taking_bytes(batch.output_type)

    def too_large(self, method: str, request: Message, size: int) -> DeskgymError:
        kind = InvalidAction if method == "step" else InvalidRequest
        return kind(
            f"{_bulk_of(request, size) or 'request'}: too large. The {self.title} takes"
            f" {self.max_call_bytes:,} bytes in a call, and this has {size:,}"
        )


def _taking_bytes(batch: Descriptor) -> Any:
    """A message class with the batch's wire format, whose entries take serialized messages.

    Measuring a message and copying it into a batch would each cost as much as serializing it. With
    this class a message is serialized once, and its length is its size.
    """
    file = FileDescriptorProto(name="batch.proto", syntax="proto3")
    batch.CopyToProto(outer := file.message_type.add())
    entries: Any = batch.fields[0]
    entries.message_type.CopyToProto(entry := file.message_type.add())
    outer.field[0].type_name = entry.name
    for field in entry.field:
        if field.type == field.TYPE_MESSAGE:
            field.type = field.TYPE_BYTES
            field.ClearField("type_name")
    built = DescriptorPool().AddSerializedFile(file.SerializeToString())
    return GetMessageClass(built.message_types_by_name[outer.name])


def _bulk_of(message: Message, size: int) -> str | None:
    """The name of the innermost field that holds most of a request of that size."""
    for field, value in message.ListFields():
        if type(message)(**{field.name: value}).ByteSize() > size / 2:
            return (_bulk_of(value, size) if isinstance(value, Message) else None) or field.name
    return None


ENV = Contract(
    env_service_pb2.DESCRIPTOR.services_by_name["EnvService"],
    "environment service",
    _MAX_ENV_CALL_BYTES,
)
GRADER = Contract(
    grader_service_pb2.DESCRIPTOR.services_by_name["GraderService"],
    "grader",
    MAX_GRADER_REQUEST_BYTES,
)
