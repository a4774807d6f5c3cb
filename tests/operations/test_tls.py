"""TLS and mutual TLS, on both hops."""

import datetime
import pickle
from contextlib import suppress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from typer.testing import CliRunner

from agent_client import Client, DeskgymError, NotAllowed, SetupError, Tls, Unavailable
from deskgym_tools.cli import app
from harness.processes import Processes, eventually
from tests.episodes import SCENARIO, finish


class Identity:
    """A key and its certificate for `localhost`, or with no issuer an authority."""

    def __init__(self, folder, name, issuer=None):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
        now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
        certificate = (
            x509.CertificateBuilder()
            .subject_name(self._name)
            .issuer_name((issuer or self)._name)
            .public_key(self._key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - day)
            .not_valid_after(now + day)
            .add_extension(x509.BasicConstraints(ca=not issuer, path_length=None), critical=True)
            .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
            .sign((issuer or self)._key, hashes.SHA256())
        )
        self.cert, self.key = folder / f"{name}.pem", folder / f"{name}.key"
        pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
        self.cert.write_bytes(certificate.public_bytes(pem))
        self.key.write_bytes(self._key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))


class Stack:
    """`mutual` and the grader ask for client certificates. `plain` asks for none, and has none."""

    def __init__(self, processes):
        folder = processes.folder
        ca, other = Identity(folder, "ca"), Identity(folder, "other-ca")
        server, caller = Identity(folder, "server", ca), Identity(folder, "caller", ca)
        self.ca, self.other_ca, self.caller = ca.cert, other.cert, caller
        self.stranger = Identity(folder, "stranger", other)
        own = {"tls_cert": server.cert, "tls_key": server.key, "wait": False}
        grader = processes.grader(tls_client_ca=ca.cert, **own)
        own |= {"grader": f"localhost:{grader.port}", "grader_tls_ca": ca.cert}
        shown = {"grader_tls_cert": caller.cert, "grader_tls_key": caller.key}
        self.mutual = f"localhost:{processes.env(tls_client_ca=ca.cert, **own, **shown).port}"
        self.plain = f"localhost:{processes.env(**own).port}"
        for process in processes.all:
            process.wait()


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("tls")) as processes:
        yield Stack(processes)


def fails_with(cause, address, tls):
    with Client(address, timeout=0.2, tls=tls) as client:

        def attempt():
            with pytest.raises(Unavailable) as caught:
                client.reset(SCENARIO)
            return cause in str(caught.value)

        eventually(attempt)


def test_an_episode_is_played_over_mutual_tls_on_both_hops(stack, undisturbed):
    with Client(stack.mutual, tls=Tls(stack.ca, stack.caller.cert, stack.caller.key)) as client:
        assert finish(pickle.loads(pickle.dumps(client.reset(SCENARIO)))) == undisturbed


def test_tls_alone_needs_no_client_certificate(stack):
    with Client(stack.plain, tls=Tls(stack.ca)) as client:
        assert client.scenarios()


def test_a_caller_without_a_trusted_certificate_is_turned_away_on_either_hop(stack):
    fails_with("client certificate", stack.mutual, Tls(stack.ca))
    stranger = Tls(stack.ca, stack.stranger.cert, stack.stranger.key)
    fails_with("client certificate", stack.mutual, stranger)
    with Client(stack.plain, timeout=3, tls=Tls(stack.ca)) as client:

        def names_the_grader():
            with pytest.raises(Unavailable) as caught:
                client.solve(SCENARIO)
            return caught.value.reason == "grader_unavailable"

        eventually(names_the_grader)


def test_a_service_that_cannot_prove_its_name_is_refused_without_retries(stack):
    by_number = stack.plain.replace("localhost", "127.0.0.1")
    for address, ca in [(stack.plain, stack.other_ca), (stack.plain, None), (by_number, stack.ca)]:
        client = Client(address, timeout=3600, tls=Tls(ca))
        with client, pytest.raises(NotAllowed, match="can't trust"):
            client.scenarios()


def test_tls_on_one_side_only_is_named(stack, address):
    fails_with("TLS", stack.plain, None)
    fails_with("TLS", address, Tls(stack.ca))


def test_wrong_files_are_named(stack, tmp_path):
    for tls, cause in [
        (Tls(tmp_path / "missing.pem"), "missing.pem.*No such file"),
        (Tls(stack.caller.key), "use PEM certificates"),
        (Tls(stack.ca, stack.caller.cert), "and its key together"),
        (Tls(stack.ca, stack.caller.cert, stack.stranger.key), "key that matches"),
    ]:
        with Client(stack.plain, tls=tls) as client, pytest.raises(SetupError, match=cause):
            client.scenarios()


def test_the_health_command_speaks_mutual_tls(stack):
    files = ["--ca", stack.ca, "--cert", stack.caller.cert, "--key", stack.caller.key]

    def health(address):
        with suppress(DeskgymError):
            arguments = ["health", address, *map(str, files)]
            return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    assert eventually(lambda: health(stack.mutual)) == "serving\n"
    assert health(stack.plain) is None  # Its grader won't have it.
