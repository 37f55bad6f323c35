"""Reading a request's body within a limit."""

from starlette.requests import ClientDisconnect, Request


def _declared_size(request: Request) -> int:
    length = request.headers.get("content-length", "")
    return int(length) if length.isdecimal() and len(length) < 20 else 0


async def read_body(request: Request, limit: int) -> bytes | None:
    """None as soon as the body is known to be over ``limit`` bytes."""
    if _declared_size(request) > limit:
        return None
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return None
    except ClientDisconnect:
        return b""
    return body
