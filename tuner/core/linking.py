"""A Numba pipeline for functions that only other compiled functions call.

Numba optimizes every function together with all its callees, and generates machine code for the
lot. Rules written as small functions, ten calls deep, then take minutes to compile. This pipeline
leaves that work to the kernel, which links everything in and does it once.

It overrides private methods, so pyproject.toml caps Numba at the versions that were tested.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    # With no machine code, there is nowhere to store a pointer to the function's environment.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.blocks and "alwaysinline" not in function.attributes:
                # A game's loops are short: unrolled and vectorized, they only compile slower.
                function.attributes.add("optsize")
                if function.name.startswith("_ZN5tuner"):
                    function.attributes.add("noinline")
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        return

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class LinkOnly(Compiler):  # type: ignore[misc]
    def __init__(self, typing_context: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing_context, target, _ForLinking(target.codegen(), "rule"), *others)
