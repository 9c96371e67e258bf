"""A Numba pipeline for functions that only other compiled functions call.

Numba optimizes every function together with all its callees, and generates machine code for the
lot. Rules written as small functions, ten calls deep, then take minutes to compile. This pipeline
leaves that work to the kernel, which links everything in and does it once.

It overrides private methods. Where one is missing, importing this fails, and `kernel.py` uses
Numba's own pipeline.
"""

import gc
from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NativeLowering

from tuner.engine.lowering import LeanLowering, Lower


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    # With no machine code, there is nowhere to store a pointer to the function's environment.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    callees: tuple[Any, ...] = ()

    def add_linking_library(self, library: Any) -> None:
        self.callees = (*self.callees, library)

    def _get_module_for_linking(self) -> Any:
        """Only a kernel asks. Each callee is linked once, after all that call it."""
        module, *callees = map(JITCodeLibrary._get_module_for_linking, reversed(_called(self, {})))
        module = module.clone()
        for callee in callees:
            module.link_in(callee, preserve=True)
        return module

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.blocks and "alwaysinline" not in function.attributes:
                # A game's loops are short: unrolled and vectorized, they only compile slower.
                if "_unrolled" not in function.name:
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


def _called(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    """It and all that it calls, callees first."""
    for callee in getattr(library, "callees", ()):
        if callee not in found:
            _called(callee, found)
    found[library] = None
    return found


class _Unprinted(tuple[Any, ...]):
    """Numba prints a function's types at each of its passes, and a record's takes long."""

    def __repr__(self) -> str:
        return "(...)"


class Lean(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.args = _Unprinted(self.state.args)
        # Compiling makes millions of objects, and collecting them meanwhile frees next to none.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(function)
        finally:
            if collecting:
                gc.enable()

    def define_pipelines(self) -> Any:
        pipelines = super().define_pipelines()
        for each in pipelines:
            each.passes = [(LeanLowering if p is NativeLowering else p, d) for p, d in each.passes]
            each.finalize()
        return pipelines


class LinkOnly(Lean):
    def __init__(self, typing_context: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing_context, target, _ForLinking(target.codegen(), "rule"), *others)


for _ours in (_ForLinking, Lean, Lower):
    for _name, _method in vars(_ours).items():
        if callable(_method) and not hasattr(_ours.__base__, _name):
            raise ImportError(f"this Numba has no `{_name}` to override")
