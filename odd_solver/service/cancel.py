"""The `cancel` operation, which needs a host that keeps a queue of requests."""

from collections.abc import Callable
from typing import Any

from msgspec import UNSET

from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import Unsupported
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Operation, Reply, define_operation


class CancelRequest(Value, frozen=True):
    """`target` is the `id` of an earlier request. Without it, every request not yet answered is meant."""

    target: Any = UNSET


class CancelReply(Reply, frozen=True):
    """How many requests were still running or waiting."""

    cancelled: int


def define_cancel(stop_requests: Callable[[Any], int] | None) -> Operation:
    """The operation for a host whose `stop_requests` stops the requests with an id and counts them, if it can."""

    def cancel(request: CancelRequest, limit: Limit) -> CancelReply:
        """In `batch`, make a running or waiting request give its best answer so far."""
        if stop_requests is None:
            raise Unsupported("'cancel' works in 'odd-solver batch'; over HTTP, close the request's connection")
        return CancelReply(stop_requests(request.target))

    return define_operation("cancel", cancel)
