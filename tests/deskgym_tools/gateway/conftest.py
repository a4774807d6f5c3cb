import httpx
import pytest

from tests.gateways import gateway_to


@pytest.fixture(scope="module")
def url(address):
    with gateway_to(address) as url:
        yield url


@pytest.fixture(scope="module")
def http(url):
    with httpx.Client(base_url=url, timeout=60) as http:
        yield http
