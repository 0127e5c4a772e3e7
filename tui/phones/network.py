"""Where the phones find the host: its address, and that as a QR code."""

import errno
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlencode

import ifaddr
import segno

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale", "vethernet")
"""How adapters begin their names when no phone is on the other side."""
QUIET_ZONE = 2


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def local_addresses() -> list[str]:
    """This machine's on its networks, the likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str) and not (
                (address := IPv4Address(each.ip)).is_loopback or address.is_link_local
            ):
                virtual = adapter.nice_name.lower().startswith(VIRTUAL)
                found.append((virtual, not address.is_private, not each.ip.startswith("192.168."), each.ip))
    return [each[-1] for each in sorted(found)]


def shown_addresses(host: str) -> list[str]:
    """What a guest could type, for a server that listens at `host`."""
    return (local_addresses() or [LOOPBACK]) if host in (EVERYWHERE, "::", "") else [host]


def cannot_listen(error: OSError, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is taken. Choose another with --port."
    return f"Cannot listen on port {port}: {error.strerror or error}"


def site_url(address: str, port: int) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}"


def join_url(address: str, port: int, code: str) -> str:
    return f"{site_url(address, port)}/?{urlencode({'code': code})}"


def qr_modules(text: str) -> list[list[bool]]:
    """Rows of dark and light, with the quiet zone."""
    code = segno.make_qr(text, error="l")
    return [[bool(each) for each in row] for row in code.matrix_iter(border=QUIET_ZONE)]
