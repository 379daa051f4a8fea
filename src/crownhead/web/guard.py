"""What every request must pass, and how the device behind it is known."""

import hashlib
import ipaddress
import re
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crownhead.web.limits import Rate

HOST = "host"
"""The owner of whatever is done with the host's key."""

_DEVICE_COOKIE = "crownhead_device"
_TOKEN = re.compile(r"[\w-]{24,64}", re.ASCII)
_COOKIE_SECONDS = 400 * 24 * 3600
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
# Nobody can own a name under these on the internet, so no web site can point one at this server.
_HOME_ENDINGS = (
    ".local",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".localdomain",
    ".localhost",
    ".test",
    ".example",
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _host_name(host: str) -> str:
    try:
        return (urlsplit(f"//{host}").hostname or "") if re.fullmatch(r"[\w.:\[\]-]+", host, re.ASCII) else ""
    except ValueError:
        return ""


@dataclass(frozen=True)
class Reach:
    """Who can get at the server, and by what address others should be invited."""

    lan_url: str | None = None
    public_url: str | None = None

    def allows_host(self, host: str) -> bool:
        name = _host_name(host)
        if name in _LOOPBACK_NAMES or (self.public_url and name == urlsplit(self.public_url).hostname):
            return True
        return bool(self.lan_url and name) and ("." not in name or name.endswith(_HOME_ENDINGS) or _is_address(name))

    def allows_origin(self, origin: str, host: str) -> bool:
        return origin in (f"http://{host}", f"https://{host}", self.public_url)

    def url_for_others(self, host: str) -> str:
        is_local = _host_name(host) in _LOOPBACK_NAMES
        return self.public_url or (self.lan_url if is_local and self.lan_url else f"http://{host}")


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status, {"Retry-After": "1"} if status == 429 else None)


class Guard:
    """Checks Host, Origin and the request rate, and puts the device's identity in `scope["owner"]`."""

    def __init__(self, app: ASGIApp, reach: Reach, host_key: str) -> None:
        self._app, self._reach, self._key, self._rate = app, reach, host_key, Rate()
        # Browsers share cookies between ports, so each data folder's key needs a cookie of its own.
        self._key_cookie = f"crownhead_key_{hashlib.sha256(host_key.encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        cookies = self._identify(connection)
        handler = self._turn_away(connection) or self._key_removed(connection) or self._app

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if scope["path"].startswith("/static/") else "no-store")
                for cookie in cookies:
                    headers.append("Set-Cookie", cookie)
            await send(message)

        if scope["type"] == "websocket" and handler is not self._app:
            await send({"type": "websocket.close", "code": 1008})
        else:
            await handler(scope, receive, send_with_headers)

    def _is_key(self, text: str) -> bool:
        return secrets.compare_digest(text.encode("utf-8", "replace"), self._key.encode())

    def _identify(self, connection: HTTPConnection) -> list[str]:
        """Set the owner, and return the cookies to send. Only a hash of a guest's token is ever stored."""
        scope, token = connection.scope, connection.cookies.get(_DEVICE_COOKIE, "")
        scope["known"] = bool(_TOKEN.fullmatch(token))
        if any(
            map(self._is_key, (connection.cookies.get(self._key_cookie, ""), connection.query_params.get("key", "")))
        ):
            scope["owner"], scope["known"], name, token = HOST, True, self._key_cookie, self._key
        else:
            name, token = _DEVICE_COOKIE, token if scope["known"] else secrets.token_urlsafe(24)
            scope["owner"] = hashlib.sha256(token.encode()).hexdigest()[:32]
        if scope["path"].startswith("/static/") or (scope["known"] and scope["path"].startswith("/api/")):
            return []
        is_https = connection.headers.get("x-forwarded-proto") == "https"
        return [f"{name}={token}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{'; Secure' * is_https}"]

    def _turn_away(self, connection: HTTPConnection) -> Response | None:
        scope, host, origin = (connection.scope, connection.headers.get("host", ""), connection.headers.get("origin"))
        if not self._reach.allows_host(host):
            return refusal(403, "This server does not answer to that name. See --lan and --public-url.")
        if origin is not None and not self._reach.allows_origin(origin, host):
            return refusal(403, "Requests from other sites are refused. Behind a proxy, give --public-url.")
        caller = scope["owner"] if scope["known"] else str(connection.client and connection.client.host)
        if not scope["path"].startswith("/static/") and not self._rate.allows(caller):
            return refusal(429, "Too many requests. Wait a moment.")
        return None

    def _key_removed(self, connection: HTTPConnection) -> Response | None:
        """Once the key is in a cookie, take it out of the address bar."""
        if "key" not in connection.query_params or connection.scope["path"] != "/":
            return None
        query = connection.url.remove_query_params("key").query
        return RedirectResponse(f"/?{query}" if query else "/", 303)
