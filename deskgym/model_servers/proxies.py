"""Which proxy a request to a model goes through, by the usual variables."""

import importlib.util
import ipaddress
import urllib.request
from typing import Any
from urllib.parse import urlsplit

import httpx

from deskgym.errors import SetupError


class Route:
    """The way to one server. Loopback is always reached directly: no proxy could reach it."""

    options: dict[str, Any]
    """For an HTTP client, which would otherwise fail on any proxy that it can't speak to."""
    note: str
    """For errors: empty, or words that name the proxy."""

    def __init__(self, url: str) -> None:
        proxies, target = urllib.request.getproxies(), urlsplit(url)
        self.options, self.note = {}, ""
        if not proxies.keys() & {"http", "https", "all", "no"}:
            return
        self.options = {"trust_env": False, "verify": httpx.create_ssl_context()}
        scheme = next((each for each in (target.scheme, "all") if proxies.get(each)), None)
        host = target.hostname or ""
        if scheme and not _is_local(host) and not _is_exempt(host, target.port, proxies):
            given = proxies[scheme].strip()
            proxy = self.options["proxy"] = given if "://" in given else f"http://{given}"
            kind, _, place = proxy.partition("://")
            named = f"the proxy {kind}://{place.rpartition('@')[2]} ({scheme.upper()}_PROXY)"
            self.note = f" through {named}"
            if fault := _fault(proxy):
                raise SetupError(f"can't use {named}: {fault}, or add {host} to NO_PROXY")


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _is_exempt(host: str, port: int | None, proxies: dict[str, str]) -> bool:
    """NO_PROXY may also hold networks, such as 10.0.0.0/8, which urllib passes over."""
    for entry in map(str.strip, proxies.get("no", "").split(",")):
        try:
            if ipaddress.ip_address(host) in ipaddress.ip_network(entry, strict=False):
                return True
        except ValueError:
            if entry == "*" or ("://" in entry and urlsplit(entry).hostname == host):
                return True
    return bool(urllib.request.proxy_bypass(f"{host}:{port}" if port else host))


def _fault(proxy: str) -> str | None:
    try:
        scheme = httpx.Proxy(proxy).url.scheme
    except (ValueError, httpx.InvalidURL):
        return "give it as http://, https:// or socks5://HOST:PORT"
    if scheme.startswith("socks") and not importlib.util.find_spec("socksio"):
        return "run `pip install socksio`"
    return None
