"""The services' settings. Each is a flag, such as `--log-level`, and a `DESKGYM_*` variable."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def tokens_in(setting: SecretStr | None) -> list[str]:
    """The tokens of a setting that has commas between them."""
    return setting.get_secret_value().split(",") if setting else []


def _check_tokens(tokens: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-+\--~]+(,[!-+\--~]+)*", tokens.get_secret_value()):
        raise ValueError("use printable ASCII with no spaces, and commas between several tokens")
    return tokens


def _check_body(text: str) -> str:
    from deskgym.model_servers.dialects import extra_body

    extra_body(text)
    return text


def _check_models(text: SecretStr) -> SecretStr:
    from deskgym.model_servers.bindings import with_keys

    return SecretStr(with_keys(text.get_secret_value()))


_Tokens = Annotated[SecretStr, AfterValidator(_check_tokens)]
_AnyCase = BeforeValidator(lambda value: str(value).strip().lower())


class ServiceSettings(BaseSettings):
    """What both services take."""

    model_config = SettingsConfigDict(
        env_prefix="DESKGYM_", env_ignore_empty=True, allow_inf_nan=False, defer_build=True
    )

    listen: str
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _AnyCase] = Field(
        "info", description="The least level to log. Debug logs every step."
    )
    operator_token: _Tokens | None = Field(
        None, description="The token that allows every call. Put commas between several."
    )
    allow_anonymous: bool = Field(False, description="Listen beyond loopback with no token.")
    tls_cert: Path | None = Field(None, description="Serve TLS with this PEM certificate.")
    tls_key: Path | None = Field(None, description="The certificate's private key.")
    tls_client_ca: Path | None = Field(
        None, description="Require client certificates signed by this authority (mutual TLS)."
    )
    max_in_flight: int = Field(
        8192, ge=1, description="Calls to work on at once. More are refused, with a retry hint."
    )
    drain_seconds: float = Field(
        20, ge=0, description="How long calls in flight may take to finish after SIGTERM."
    )
    environments: str | None = Field(
        None, description="Your own environments: files, folders and modules, with commas between."
    )
    environment_memory_mb: int = Field(
        4096, ge=64, description="Memory for each process that runs environments' code."
    )
    environment_processes: int = Field(
        64,
        ge=4,
        le=1024,
        description="Processes that may run environments' code at once, for each source.",
    )
    live_processes: int = Field(
        1024, ge=1, le=16_384, description="Live episodes that may have a process at once."
    )
    models: Annotated[SecretStr, AfterValidator(_check_models)] | None = Field(
        None,
        description="The models that environments ask: ROLE=MODEL@URL with commas between, or"
        " JSON. A role's key is in DESKGYM_MODELS_<ROLE>_KEY.",
    )
    metrics: str | None = Field(None, description="Serve Prometheus metrics on this HOST:PORT.")
    otlp_endpoint: str | None = Field(
        None, description="Send traces to this OTLP/HTTP collector, such as http://localhost:4318."
    )


class EnvSettings(ServiceSettings):
    """Holds episodes, and asks the grader for every reward."""

    listen: str = Field("127.0.0.1:50051", description="The HOST:PORT to listen on.")
    advertise: str | None = Field(
        None,
        description="The HOST:PORT at which other replicas reach this one, if not as it listens.",
    )
    grader: str = Field(
        "127.0.0.1:50052", description="The graders' HOST:PORT. Put commas between several."
    )
    grader_token: _Tokens | None = Field(
        None, description="The graders' operator token, if it is not the first of ours."
    )
    grader_tls_ca: Path | None = Field(
        None, description="Reach the graders over TLS, trusting this authority."
    )
    grader_tls_cert: Path | None = Field(
        None, description="The client certificate to show the graders (mutual TLS)."
    )
    grader_tls_key: Path | None = Field(None, description="That certificate's private key.")
    agent_token: _Tokens | None = Field(
        None, description="The token that allows only play. Put commas between several."
    )
    store: str = Field(
        "sqlite:///deskgym.db",
        description="sqlite:///FILE, redis://HOST:PORT or redis+cluster://HOST:PORT.",
        repr=False,
    )
    sqlite_synchronous: Annotated[Literal["normal", "full"], _AnyCase] = Field(
        "full", description="With normal, a power loss may take SQLite's last steps."
    )
    store_replicas: int | None = Field(
        None,
        ge=0,
        description="Acknowledge nothing until this many of Valkey's replicas hold it. By default"
        " 1 wherever there have been replicas.",
    )
    allow_lossy_store: bool = Field(
        False, description="Use a Valkey that may lose steps or evict episodes."
    )
    keep_closed: float = Field(
        0, ge=0, le=1e9, description="Seconds to keep closed episodes, for `deskgym collect`."
    )
    expiry_seconds: float = Field(
        86_400, gt=0, le=1e9, description="Remove an episode that took no step for this long."
    )
    max_episodes: int = Field(
        1_000_000, ge=1, description="Open episodes in the store. More resets are refused."
    )
    cache_mb: float = Field(256, ge=0, description="Memory for the states of episodes.")
    scenario_dir: Path | None = Field(None, description="A folder of your own scenario files.")
    own_situations: float | None = Field(
        None, ge=0, le=1, description="The share of gen/* that your situations files make, 0 to 1."
    )
    split_secret: SecretStr | None = Field(
        None, description="Makes the same seeds give other instances, for a private set."
    )

    @model_validator(mode="after")
    def _has_an_operator(self) -> Self:
        if self.agent_token and not self.operator_token:
            raise ValueError("--agent-token needs --operator-token too, which guards the grader")
        if set(tokens_in(self.agent_token)) & set(tokens_in(self.operator_token)):
            raise ValueError("--agent-token and --operator-token must differ")
        return self


class GraderSettings(ServiceSettings):
    """Turns steps into rewards, and holds nothing."""

    listen: str = Field("127.0.0.1:50052", description="The HOST:PORT to listen on.")
    judge_url: str | None = Field(
        None, description="Grade free text with the model at this OpenAI-compatible base URL."
    )
    judge_model: str | None = Field(None, description="The judge's model name.")
    judge_api_key: SecretStr | None = Field(None, description="The judge's API key.")
    judge_concurrency: int = Field(16, ge=1, description="Requests to the judge at once.")
    judge_timeout: float = Field(30, gt=0, description="Seconds for one request to the judge.")
    judge_retries: int = Field(2, ge=0, description="Further tries after a failed request.")
    judge_max_tokens: int | None = Field(
        None, ge=1, description="The limit of one answer. By default 1024, raised if need be."
    )
    judge_extra_body: Annotated[str, AfterValidator(_check_body)] | None = Field(
        None, description="A JSON object for every request to the judge. A null leaves a field out."
    )

    @model_validator(mode="after")
    def _names_a_whole_judge(self) -> Self:
        if bool(self.judge_url) != bool(self.judge_model):
            raise ValueError("--judge-url and --judge-model go together")
        return self
