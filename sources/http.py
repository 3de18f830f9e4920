"""The HTTP session and retry policy that every provider shares."""

import io
from collections.abc import Sequence

import aiohttp
import stamina

TIMEOUT = aiohttp.ClientTimeout(total=300, connect=15, sock_read=30)
HTTP_ERRORS = (aiohttp.ClientError, TimeoutError)
MAX_REPLY_BYTES = 40_000_000
_LONGEST_PAUSE = 10  # seconds: a server that asks for more is left until the job's next run


class TooLargeError(aiohttp.ClientError):
    pass


def open_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(timeout=TIMEOUT, headers={"User-Agent": "sideline-bot"}, trust_env=True)


def _backoff(error: BaseException) -> bool | float:
    """Whether to try again, or after how many seconds."""
    if not isinstance(error, aiohttp.ClientResponseError):
        return isinstance(error, HTTP_ERRORS) and not isinstance(error, TooLargeError)
    if error.status != 429 and error.status < 500:
        return False
    asked = error.headers.get("Retry-After", "") if error.headers else ""
    if not asked.isdecimal():
        return True
    return float(asked) if int(asked) <= _LONGEST_PAUSE else False


retrying = stamina.retry(on=_backoff, attempts=3, wait_initial=0.5, timeout=90)


async def read_body(response: aiohttp.ClientResponse, limit: int = MAX_REPLY_BYTES) -> bytes:
    """Of a successful reply. `response.read` would take whatever size it was sent."""
    response.raise_for_status()
    body = io.BytesIO()  # which hands over its bytes with no copy. Copying megabytes would stall the loop.
    async for chunk in response.content.iter_any():
        body.write(chunk)
        if body.tell() > limit:
            raise TooLargeError(f"it is over {limit // 10**6} MB")
    return body.getvalue()


@retrying
async def fetch(
    http: aiohttp.ClientSession, url: str, query: Sequence[tuple[str, str]], seconds: float
) -> bytes:
    """A public reply, with `seconds` for each try."""
    async with http.get(url, params=query, timeout=aiohttp.ClientTimeout(seconds, connect=4)) as response:
        return await read_body(response)


def describe(error: Exception) -> str:
    """A short cause, without the URL, which may be signed."""
    if isinstance(error, aiohttp.ClientResponseError):
        return f"HTTP {error.status}"
    if isinstance(error, TooLargeError):
        return str(error)
    return "timed out" if isinstance(error, TimeoutError) else "connection failed"
