"""A kernel as machine code, which is stored and loaded again without Numba.

Importing Numba and the rules takes longer than most runs spend on their games.
"""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import llvmlite
import llvmlite.binding as llvm
from numpy.typing import NDArray

FILES_KEPT = 40
"""The cache keeps this many kernels for each game, and as many notes of them."""
FAILED = -1
"""An entry returns this if a rule raised an exception."""
_C_LIBRARY = ("exp", "log", "pow", "sqrt", "tanh")
"""Every process has these, with or without Numba."""
_ADDRESS = ".dynamic.globals"
"""This is in the name of a variable that holds an address, such as that of a huge table."""
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 4, *[ctypes.c_int64] * 3)
"""An entry takes the addresses of an `EntryPoint`'s arguments, and then the last two's shapes."""
Kernel = Callable[[NDArray[Any], NDArray[Any], NDArray[Any]], int]
"""It takes a workspace as an array of one, a table to fill, and the numbers of any batches."""


@cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list every processor's features
        return llvm.get_host_cpu_name(), ""


def host() -> str:
    """Name all that machine code depends on, since several machines may share one cache."""
    return f"{llvmlite.__version__} {llvm.get_process_triple()} {_processor()}"


def _target() -> Any:
    processor, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    return target.create_target_machine(processor, features, 3, relocation, "jitdefault", jit=True)


@dataclass(frozen=True)
class MachineCode:
    """An object file with one function to call."""

    data: bytes
    entry: str
    needs_numba: bool
    """Whether it calls Numba's runtime, as a rule does that makes an array."""
    lasting: bool
    """Whether another process can use it. It cannot if it holds an address in this one."""


def _stop_counting_references(module: Any) -> None:
    """Empty the runtime's counting functions, since an array in a record is nobody's to free."""
    for count in [each for each in module.functions if each.name in ("NRT_incref", "NRT_decref")]:
        count.linkage = "linkonce_odr"
        pointer = next(iter(count.arguments)).type
        empty = f"define void @{count.name}({pointer} %array) alwaysinline {{ ret void }}"
        module.link_in(llvm.parse_assembly(empty))


def _borrowed(module: Any) -> list[str]:
    return [e.name for e in (*module.functions, *module.global_variables) if e.is_declaration]


def generate(module: Any, entry: str) -> MachineCode:
    """Optimize an LLVM module as a whole program, and generate its code."""
    target = _target()
    if not any(name.startswith("NRT_MemInfo_alloc") for name in _borrowed(module)):
        _stop_counting_references(module)
    for each in (*module.functions, *module.global_variables):
        kept = each.is_declaration or each.name == entry or _ADDRESS in each.name
        if not kept and each.linkage.name != "private":
            each.linkage = "internal"
    module.data_layout = str(target.target_data)
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.slp_vectorization = False
    builder = llvm.create_pass_builder(target, options)
    builder.getModulePassManager().run(module, builder)
    # LLVM's own functions become instructions or calls to the C library, all but `powi`.
    outside = (name for name in _borrowed(module) if not name.startswith("llvm.") or "powi" in name)
    needs_numba = not all(name in _C_LIBRARY for name in outside)
    lasting = not any(_ADDRESS in each.name for each in module.global_variables)
    return MachineCode(target.emit_object(module), entry, needs_numba, lasting)


def load(code: MachineCode) -> Kernel:
    """Make the code callable. It releases the GIL while it runs."""
    if code.needs_numba:
        import numba

        numba.njit(lambda: None)()  # Its first compile sets up its runtime.
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.data))
    engine.finalize_object()
    entry = _ENTRY(engine.get_function_address(code.entry))
    # A thread may still be playing while Python exits, so the code is never freed.
    engine.detach()

    def call(spaces: NDArray[Any], table: NDArray[Any], batches: NDArray[Any]) -> int:
        addresses = (space := spaces.ctypes.data), space, table.ctypes.data, batches.ctypes.data
        found: int = entry(*addresses, *table.shape, len(batches))
        if found == FAILED:
            raise RuntimeError("a compiled rule failed. NUMBA_DISABLE_JIT=1 shows where.")
        return found

    return call
