"""Reads a service's metrics and health as monitoring does."""

import grpc
import httpx
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families


def samples(address):
    text = httpx.get(f"http://{address}/metrics", trust_env=False, timeout=60).text
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def metric(process, name, **labels):
    """The sum of a series over the labels that are not given. The process needs `--metrics`."""
    address = process.command[process.command.index("--metrics") + 1]
    return sum(
        sample.value
        for sample in samples(address)
        if sample.name == f"deskgym_{name}" and labels.items() <= sample.labels.items()
    )


def is_serving(process):
    with grpc.insecure_channel(process.address, [("grpc.use_local_subchannel_pool", 1)]) as channel:
        request = health_pb2.HealthCheckRequest()
        answer = health_pb2_grpc.HealthStub(channel).Check(request, timeout=60)
    return answer.status == answer.SERVING
