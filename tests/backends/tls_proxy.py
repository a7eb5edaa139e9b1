"""Runs a command behind a proxy that gives PostgreSQL's replies in TLS records of the full 16 KB.

    tls_proxy.py CERTIFICATE SERVER_SOCKET COMMAND...

The proxy listens on loopback, and the command finds its port in $PROXY_PORT.
"""
import os
import select
import socket
import ssl
import subprocess
import sys
import threading

SSL_REQUEST_BYTES = 8
READY_FOR_QUERY = b"Z\0\0\0\x05"


def carry(client, context, server_socket):
    client.recv(SSL_REQUEST_BYTES, socket.MSG_WAITALL)
    client.sendall(b"S")
    with context.wrap_socket(client, server_side=True) as client, \
            socket.socket(socket.AF_UNIX) as server:
        server.connect(server_socket)
        reply = b""
        while True:
            source = select.select([client, server], [], [])[0][0]
            data = source.recv(1 << 16)
            if not data:
                return
            if source is client:
                server.sendall(data)
                continue
            reply += data
            if reply[-6:-1] == READY_FOR_QUERY:
                client.sendall(reply)
                reply = b""


def serve(listener, context, server_socket):
    while True:
        client = listener.accept()[0]
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        threading.Thread(target=carry, args=(client, context, server_socket), daemon=True).start()


def main(certificate, server_socket, *command):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    listener = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=serve, args=(listener, context, server_socket), daemon=True).start()
    os.environ["PROXY_PORT"] = str(listener.getsockname()[1])
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
