"""Compiles the few loops that run hundreds of times for each article. NumPy's calls would cost more than their work.

Numba keeps the machine code beside the module, or else in the user's cache folder, until the module's file changes.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

_Function = TypeVar("_Function", bound=Callable[..., object])
_REORDERED_SUMS = {"reassoc", "contract", "arcp"}


def compiled(arguments: str | None = None) -> Callable[[_Function], _Function]:
    """`arguments` are as in `"const uint32[], float32[][], int64"`, where an array is contiguous.

    The function is then compiled on import, and so never inside a transaction. Leave them out for one that only other
    compiled functions call.
    """
    signature = [tuple(map(_type, arguments.split(", ")))] if arguments else None

    def compile_function(function: _Function) -> _Function:
        options: dict[str, Any] = {"fastmath": _REORDERED_SUMS, "error_model": "numpy"}
        try:
            return cast(_Function, numba.njit(signature, cache=True, **options)(function))
        except (RuntimeError, OSError):  # There is nowhere to keep the code.
            return cast(_Function, numba.njit(signature, **options)(function))

    return compile_function


def _bit_count(_: object, number: Any) -> Any:
    return numba.int64(number), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


bit_count = cast(Callable[[Any], int], cast(Any, intrinsic)(_bit_count))
"""For compiled functions, which lack `int.bit_count`. It takes 64 bits."""


def _type(argument: str) -> Any:
    item = getattr(numba, argument.removeprefix("const ").rstrip("[]"))
    dimensions = argument.count("[]")
    return numba.types.Array(item, dimensions, "C", readonly=argument.startswith("const ")) if dimensions else item
