"""A slow and lossy link between this network namespace and a new one, which is this process's own from then on.

Its arguments are the address on each side, the delay each way in seconds, the share of packets that are lost, and a seed.
It works in user space, since many kernels lack netem. It prints a line once the link is up, and ends with its input.
"""

import asyncio
import ctypes
import fcntl
import os
import random
import struct
import subprocess
import sys

TUNSETIFF, IFF_TUN, IFF_NO_PI, CLONE_NEWNET = 0x400454CA, 0x1, 0x1000, 0x40000000
HERE, THERE = sys.argv[1:3]
DELAY, LOSS, SEED = map(float, sys.argv[3:])


def open_end(address: str, peer: str) -> int:
    end = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(end, TUNSETIFF, struct.pack("16sH", b"wire", IFF_TUN | IFF_NO_PI))
    commands = f"link set lo up\naddress add {address} peer {peer} dev wire\nlink set wire up\nroute add default dev wire\n"
    subprocess.run(["ip", "-batch", "-"], input=commands, text=True, check=True)
    return end


async def carry(near: int, far: int) -> None:
    loop, chance = asyncio.get_running_loop(), random.Random(SEED)

    def forward(source: int, sink: int) -> None:
        packet = os.read(source, 65536)
        if chance.random() >= LOSS:
            loop.call_later(DELAY, os.write, sink, packet)

    loop.add_reader(near, forward, near, far)
    loop.add_reader(far, forward, far, near)
    print("up", flush=True)
    await asyncio.to_thread(sys.stdin.read)


first = open_end(HERE, THERE)
if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNET) != 0:
    raise OSError(ctypes.get_errno(), "cannot make a network namespace")
asyncio.run(carry(first, open_end(THERE, HERE)))
