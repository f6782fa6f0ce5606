"""Where the server listens, and the names by which it may be reached."""

import errno
import os
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from whoknows.errors import Error, InvalidError


def listen(host: str, port: int, has_token: bool) -> socket.socket:
    """Takes the port before anything slow happens, so that a refusal comes at once."""
    if not has_token and not _is_loopback(host):
        raise InvalidError(
            f"Serving on “{host}” would let other machines read the profiles. "
            "Set WHOKNOWS_TOKEN to a long secret first, or leave --host out."
        )
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OverflowError as error:
        raise InvalidError(f"There is no port {port}. Give --port a number up to 65535.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Error(f"Port {port} is in use on {host}. Stop what uses it, or choose another --port.") from error
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Error(f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port.") from error
    # Connections inherit this. Without it, a reply's body waits for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    """The address to open in a browser on this machine."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class OwnNames:
    """Tells this server's own pages from another site's, which a browser may also have send requests here."""

    def __init__(self, host: str, allowed_hosts: str) -> None:
        self._proxies = {_name_in(name) for name in allowed_hosts.replace(",", " ").split()} - {""}
        self._is_shared = not _is_loopback(host)
        self._names = {host.lower(), *[socket.gethostname().lower()] * self._is_shared} | self._proxies

    def has_host(self, host: str) -> bool:
        """Only a name can be rebound to this machine by a stranger's DNS, so any address will do when shared."""
        name = _name_in(host)
        return bool(name) and (name in self._names or _is_loopback(name) or (self._is_shared and bool(_address(name))))

    def has_origin(self, origin: str, host: str) -> bool:
        """A page on another port of this machine is another site."""
        return origin.lower().partition("://")[2] == host.lower() or _name_in(origin) in self._proxies


def _name_in(authority_or_url: str) -> str:
    try:
        return urlsplit(authority_or_url if "//" in authority_or_url else f"//{authority_or_url}").hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"
