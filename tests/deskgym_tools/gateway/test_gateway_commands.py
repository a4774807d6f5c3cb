"""`deskgym serve --http` and `deskgym gateway`, as processes."""

import asyncio
import json
import ssl
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from socket import create_connection

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.asyncio.client import connect
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from agent_client import SetupError, Tls
from deskgym.rpc.address import Address
from deskgym_tools.gateway.server import running_gateway
from deskgym_tools.gateway.settings import Settings
from harness.processes import eventually, flags, free_port
from tests.gateways import TOKENS, bearer

DESKGYM = [sys.executable, "-m", "deskgym_tools"]
AGENT, OPERATOR = bearer(TOKENS["agent_token"]), bearer(TOKENS["operator_token"])


@pytest.fixture
def pem(tmp_path):
    """One file that is the authority, the certificate and the key of both sides."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=deskgym-test")
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    text = serialization.Encoding.PEM
    private = key.private_bytes(
        text, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (path := tmp_path / "all.pem").write_bytes(certificate.public_bytes(text) + private)
    return path


async def check_websockets(url, context):
    # The threaded client reads and writes one TLS socket at once, and then hangs now and again.
    async with connect(url, ssl=context, open_timeout=60) as socket:
        assert json.loads(await socket.recv())["data"]["reason"] == "unauthenticated"
    async with connect(url, ssl=context, open_timeout=60, additional_headers=AGENT) as socket:
        await socket.send('{"type": "reset"}')
        assert json.loads(await socket.recv())["type"] == "observation"


def test_tokens_and_mutual_tls_hold_in_both_commands_and_no_token_is_logged(processes, pem):
    grpc, first, second = (f"127.0.0.1:{free_port()}" for _ in range(3))
    tls = {"tls_cert": pem, "tls_key": pem, "tls_client_ca": pem}
    stack = {"listen": grpc, "store": f"sqlite:///{pem.parent}/db", "log_level": "debug"} | TOKENS
    hop = {"address": grpc, "ca": pem, "cert": pem, "key": pem}
    servers = [
        processes.start([*DESKGYM, name, "--http", at, *flags(tls | own)], int(at[10:]), wait=False)
        for name, at, own in (("serve", first, stack), ("gateway", second, hop))
    ]
    stranger, member = (ssl.create_default_context(cafile=pem) for _ in range(2))
    member.load_cert_chain(pem)

    for server in servers:
        url = f"https://{server.wait().address}"
        with pytest.raises(httpx.TransportError):
            httpx.get(url + "/health", verify=stranger)
        with httpx.Client(base_url=url, verify=member, timeout=60) as http:
            for headers in ({}, bearer("wrong-secret")):
                for path in ("/reset", "/inbox/reset", "/life/step", "/tasks/reset"):
                    assert http.post(path, headers=headers).status_code == 401
                assert http.get("/state", headers=headers).status_code == 401
                initialize = {"jsonrpc": "2.0", "id": 1, "method": "initialize"}
                assert http.post("/mcp", json=initialize, headers=headers).status_code == 401
            episode_id = http.post("/inbox/reset", headers=AGENT).json()["episode_id"]
            for headers, status in ((AGENT, 403), (OPERATOR, 200)):
                best = http.post(f"/web/api/episodes/{episode_id}/best", headers=headers)
                activity = http.get("/web/api/activity", headers=headers)
                assert best.status_code == activity.status_code == status
            assert http.get("/inbox/state", headers=OPERATOR).status_code == 422
            health = http.get("/health").json()
            assert health["grpc_address"] == grpc
            assert health["status"] != "unhealthy"
        asyncio.run(check_websockets(f"wss://{server.address}/ws", member))

    for server in reversed(servers):
        assert server.stop() == 0
        assert "secret" not in server.log.read_text()
        assert "Traceback" not in server.log.read_text()


def test_it_stops_cleanly_while_a_websocket_is_half_closed(processes, address, pem):
    port = free_port()
    options = {"address": address, "http": f"127.0.0.1:{port}", "tls_cert": pem, "tls_key": pem}
    server = processes.start([*DESKGYM, "gateway", *flags(options)], port)
    peer = ClientProtocol(parse_uri(f"wss://{server.address}/ws"))
    context, host = ssl.create_default_context(cafile=pem), "127.0.0.1"
    with context.wrap_socket(create_connection((host, port), 60), server_hostname=host) as wire:
        for send in (lambda: peer.send_request(peer.connect()), peer.send_close):
            send()
            wire.sendall(b"".join(peer.data_to_send()))
            while not peer.events_received():
                peer.receive_data(wire.recv(4096))
        # The WebSocket has ended, and TLS still waits for our goodbye.
        server.popen.terminate()
        eventually(lambda: not server.listens())
    assert server.popen.wait(60) == 0
    assert "Traceback" not in server.log.read_text()


def test_beyond_loopback_with_no_token_is_refused_in_one_line(address):
    command = [*DESKGYM, "gateway", "--address", address, "--http", "0.0.0.0:0"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    (line,) = ended.stderr.splitlines()
    assert (ended.returncode, "--allow-anonymous" in line) == (1, True), line


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "can't listen on"),
        ({"own_tls": Tls(cert="missing.pem", key="missing.pem")}, "missing.pem"),
        ({"own_tls": Tls(ca="ca.pem")}, "--tls-cert and --tls-key"),
        ({"hosts": "a b"}, "--http-hosts"),
    ],
)
def test_what_keeps_it_from_starting_is_named(address, settings, cause):
    taken = Address.parse(address)
    with (
        pytest.raises(SetupError, match=cause),
        running_gateway(Settings(taken, (taken,), taken, **settings)),
    ):
        pass
