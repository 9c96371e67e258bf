"""A Numba pipeline for functions that only other compiled functions call.

Numba optimizes every function together with all its callees, and generates machine code for the
lot. Rules written as small functions, ten calls deep, then take minutes to compile. This pipeline
leaves that work to the kernel, which links everything in and does it once.

It overrides private methods of Numba's code library, so pyproject.toml caps Numba's version.
"""

import gc
import operator
from functools import partial
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
import numba
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import lower_builtin


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    """A rule's code, which is kept unoptimized for a kernel to link in."""

    # With no machine code, there is nowhere to store a pointer to the function's environment.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    callees: tuple[Any, ...] = ()
    texts: tuple[str, ...] = ()

    def add_linking_library(self, library: Any) -> None:
        self.callees = (*self.callees, library)

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.blocks and "alwaysinline" not in function.attributes:
                # A game's loops are short: unrolled and vectorized, they only compile slower.
                if "_unrolled" not in function.name:
                    function.attributes.add("optsize")
                if function.name.startswith("_ZN5tuner"):
                    function.attributes.add("noinline")
        self.texts = (*self.texts, str(module))

    def get_llvm_str(self) -> str:
        return "\n".join(self.texts)

    def linked(self) -> Any:
        """Link in each callee once, after all that call it."""
        module, *callees = (e for each in reversed(_called(self, {})) for e in _modules(each))
        for callee in callees:
            module.link_in(callee)
        return module

    def _get_module_for_linking(self) -> Any:
        """Give a kernel its own copy of this rule, as it may get another through a second one."""
        module = self.linked()
        for function in module.functions:
            if not function.is_declaration and function.linkage.name == "external":
                function.linkage = "linkonce_odr"
        return module

    def _optimize_final_module(self) -> None:
        return

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


def _modules(library: Any) -> list[Any]:
    if isinstance(library, _ForLinking):
        return [llvm.parse_assembly(text) for text in library.texts]
    return [library._get_module_for_linking().clone()]


def _called(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    """List a library and all that it calls, callees first."""
    for callee in getattr(library, "callees", ()):
        if callee not in found:
            _called(callee, found)
    found[library] = None
    return found


class _Unprinted(tuple[Any, ...]):
    """A function's types, kept from being printed at each of Numba's passes, which is slow."""

    def __repr__(self) -> str:
        return "(...)"


class QuickCompiler(Compiler):  # type: ignore[misc]
    """Numba's own pipeline, without the printing and garbage collection that slow it down."""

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


class LinkOnly(QuickCompiler):
    """The pipeline for a rule, which gets no machine code until a kernel links it in."""

    keeps = _ForLinking

    def __init__(self, typing_context: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing_context, target, self.keeps(target.codegen(), "rule"), *others)


def whole_program(function: Any, signature: Any) -> tuple[Any, str]:
    """Return the unoptimized LLVM module of a function with all its rules, and its name in C."""
    found: dict[str, Any] = {}

    class Whole(_ForLinking):
        def get_pointer_to_function(self, name: str) -> int:
            # Linking needs the compiler's lock, which Numba still holds here.
            found[name] = self.linked()
            return 0

    class Pipeline(LinkOnly):
        keeps = Whole

    name = numba.cfunc(signature, error_model="numpy", pipeline_class=Pipeline)(
        function
    ).native_name
    return found[name], name


def _indexed(operation: Any, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Index an array in a record with Numba's own code, but in a rule take the index as unsigned.

    Numba then does not test whether to count from the end, which plays a tenth faster.
    """
    array, index, *rest = signature.args
    in_a_rule = isinstance(context.active_code_library, _ForLinking)
    plain = types.Array(array.dtype, array.ndim, array.layout)
    kinds = (plain, types.uintp if in_a_rule else index, *rest)
    return context.get_function(operation, signature.replace(args=kinds))(builder, values)


for _operation, _value in ((operator.getitem, ()), (operator.setitem, (types.Any,))):
    lower_builtin(_operation, types.NestedArray, types.intp, *_value)(partial(_indexed, _operation))
