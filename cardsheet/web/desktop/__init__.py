"""The table app on a computer: its server, addresses, keys and icon. Only here are sockets and threads."""
