"""Answers the requests that the worker passes in, as `odd-solver batch` answers its lines."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from typing import Any

from odd_solver.service.cancel import define_cancel
from odd_solver.service.dispatch import MAX_REQUEST_BYTES, answer, normalize_operation_name
from odd_solver.tabletop.errors import OddSolverError, TooLarge
from odd_solver.tabletop.limits import Limit, Stop
from odd_solver.tabletop.operation import encode_reply, report_error
from odd_solver.tabletop.syntax import parse_json

LARGE_LIBRARIES = ("networkx", "numpy")
"""The worker fetches each of these when an operation first imports it."""


class _LibraryNeeded(BaseException):
    """Ends an operation that imports a library which is not fetched yet. No handler of errors may catch it."""


class _LibraryFinder:
    """The last finder of modules, which Python asks only about what is not installed."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in LARGE_LIBRARIES:
            raise _LibraryNeeded(name)


class Host:
    """The solver of one worker. `call_kernel` is the JavaScript function that calls the WebAssembly kernel."""

    def __init__(self, call_kernel: Callable[..., Any], is_cancelled: Stop, memory_mb: int) -> None:
        self._is_cancelled, self._memory_mb = is_cancelled, memory_mb
        _install_kernel(call_kernel)
        sys.meta_path.append(_LibraryFinder())

    def answer(self, text: str, cancelled: int) -> str:
        """Return a request's reply as JSON, or the name of a library to install before asking again.

        The queue is in JavaScript, so for a `cancel` request it says how many requests it has `cancelled`.
        """
        try:
            return encode_reply(self._build_reply(text, cancelled)).decode()
        except _LibraryNeeded as needed:
            return str(needed)

    def _build_reply(self, text: str, cancelled: int) -> dict[str, Any]:
        try:
            if len(text) > MAX_REQUEST_BYTES:
                raise TooLarge(f"the request is longer than the limit of {MAX_REQUEST_BYTES:,} characters")
            request = parse_json(text)
        except OddSolverError as error:
            return report_error(error)
        is_cancel = isinstance(request, dict) and normalize_operation_name(request.get("op")) == "cancel"
        limit = Limit(stop=self._is_cancelled, memory_mb=self._memory_mb)
        return answer(request, limit, define_cancel(lambda target: cancelled) if is_cancel else None)


def _install_kernel(call_kernel: Callable[..., Any]) -> None:
    """Provide the module that is a compiled extension elsewhere. `_kernel.pyi` gives its interface."""

    def answer_in_kernel(request: bytes, objective: Callable[..., float] | None, stop: Stop) -> bytes:
        def compute_cost(damage: int, time: int, tokens: int, loot: int, hits: int, partner_tokens: int) -> float:
            assert objective
            return objective(
                damage=damage, time=time, tokens=tokens, loot=bool(loot), hits=hits, partner_tokens=partner_tokens
            )

        reply = call_kernel(request.decode(), objective and compute_cost, stop)
        if reply is None:
            raise MemoryError
        return str(reply).encode()

    module = module_from_spec(ModuleSpec("odd_solver.placement.kernel._kernel", None))
    vars(module)["answer"] = answer_in_kernel
    sys.modules[module.__name__] = module
