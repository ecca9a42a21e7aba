"""Talks to the socket at the URL of its argument, and prints what it is told."""

import sys

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

MEGABYTE = 1 << 20
URL = sys.argv[1]

with connect(URL + "/rooms/1", subprotocols=["v1", "v2"], max_size=None, proxy=None, open_timeout=120) as socket:
    print("protocol:", socket.subprotocol)
    print("greeting:", socket.recv())
    socket.send('{"type": "ping", "id": 7}')
    print("reply:", socket.recv())
    socket.send(["frag", "ménted ", "message"])
    print("fragments:", socket.recv())
    socket.send(bytes(range(256)) * (MEGABYTE // 256))
    print("megabyte:", socket.recv() == "x" * MEGABYTE)
    print("pong:", socket.ping().wait(120))
    socket.send("bye")
    try:
        socket.recv()
    except ConnectionClosed as closed:
        print("closed:", closed.rcvd.code, closed.rcvd.reason)

try:
    with connect(URL + "/nowhere", proxy=None, open_timeout=120):
        print("miss: accepted")
except InvalidStatus as refusal:
    print("miss:", refusal.response.status_code)
