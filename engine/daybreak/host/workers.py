"""Threads for whatever may take long, so that it holds up only whoever asked for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_pool = ThreadPoolExecutor(100_000)


async def run(job: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_pool, job)
