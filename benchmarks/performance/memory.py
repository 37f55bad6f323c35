"""How much memory a process holds, in bytes."""

import resource

import psutil

MEGABYTE = 10**6
MEBIBYTE = 2**20


def with_children(process_id: int) -> list[psutil.Process]:
    """A process and all that it started."""
    process = psutil.Process(process_id)
    return [process, *process.children(recursive=True)]


def resident_bytes(process_id: int) -> int:
    """What a process and all that it started hold at this moment."""
    return sum(int(member.memory_info().rss) for member in with_children(process_id))


def peak_bytes() -> int:
    """The most that this process has held so far, on Linux."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
