"""Leaner machine code for rules, which only ever read and write the records that they are given.

Numba counts references to every array, and wraps every negative index round. Rules allocate
nothing and use no negative index, so both are left out. That plays and compiles a tenth faster.
"""

from typing import Any

from numba.core import cgutils, config, lowering, types
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NativeLowering


class Lower(lowering.Lower):  # type: ignore[misc]
    def incref(self, kind: Any, value: Any) -> None:
        return

    def decref(self, kind: Any, value: Any) -> None:
        return

    def lower_getitem(self, result: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        if (item := _item(self, array, index)) is None:
            return super().lower_getitem(result, expr, array, index, signature)
        kind = signature.return_type
        value = self.context.unpack_value(self.builder, kind, item)
        return self.context.cast(self.builder, value, kind, result)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> None:
        if (item := _item(self, array, index)) is None:
            super().lower_setitem(array, index, value, signature)
        else:
            kind = self.typeof(array.name).dtype
            self.context.pack_value(self.builder, kind, _as(self, value, kind), item)


def _as(lower: Any, variable: Any, kind: Any) -> Any:
    value, had = lower.loadvar(variable.name), lower.typeof(variable.name)
    return lower.context.cast(lower.builder, value, had, kind)


def _item(lower: Any, array: Any, index: Any) -> Any:
    """The address of an item of an array inside a record. None for any other indexing."""
    kind, builder = lower.typeof(array.name), lower.builder
    by_number = isinstance(lower.typeof(index.name), types.Integer)
    if not (by_number and isinstance(kind, types.NestedArray) and kind.ndim == 1):
        return None
    at = _as(lower, index, types.intp)
    if config.BOUNDSCHECK:
        cgutils.do_boundscheck(lower.context, builder, at, at.type(kind.nitems), 0)
    data = lower.context.data_model_manager[kind].get(builder, lower.loadvar(array.name), "data")
    return builder.gep(data, [at], inbounds=True)


@register_pass(mutates_CFG=True, analysis_only=False)
class LeanLowering(NativeLowering):  # type: ignore[misc]
    _name = "tuner_lowering"
    lowering_class = Lower
