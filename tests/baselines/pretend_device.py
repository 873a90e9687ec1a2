"""A device that computes on the CPU, and refuses to mix with CPU tensors as a GPU does.

Registering it changes PyTorch for the whole process, so it runs as a program: each named model trains one epoch.
"""

import json
import sys
import traceback

import numpy as np
import torch
from torch.utils._python_dispatch import return_and_correct_aliasing
from torch.utils._pytree import tree_leaves, tree_map
from torch.utils.backend_registration import _DummyBackendModule, _setup_privateuseone_for_python_backend

from tests.baselines.model_files import parsed

NAME = "pretend"
aten = torch.ops.aten
MAY_MIX = aten.copy_, aten._to_copy, aten._has_compatible_shallow_copy_type
INDEXING = aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_  # their indices may be on the CPU
computed = []


class OnDevice(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, values):
        layout = {"strides": values.stride(), "storage_offset": values.storage_offset(), "dtype": values.dtype}
        made = torch.Tensor._make_wrapper_subclass(cls, values.shape, device=f"{NAME}:0", **layout)
        made.held = values
        return made

    @property
    def data(self):
        return self.detach()

    @data.setter
    def data(self, other):
        self.held = other.held

    def tolist(self):
        return self.held.tolist()

    def __deepcopy__(self, memo):
        copy = OnDevice(self.held.clone())
        return torch.nn.Parameter(copy, self.requires_grad) if isinstance(self, torch.nn.Parameter) else copy

    @classmethod
    def __torch_dispatch__(cls, operation, types, arguments=(), keywords=None):
        result = compute(operation, *arguments, **keywords or {})
        if torch.Tag.inplace_view in operation.tags:  # such as transpose_, after which the wrapper has another shape
            return return_and_correct_aliasing(operation, arguments, keywords or {}, result)
        return result


def compute(operation, *arguments, **keywords):
    tensors = [each for each in tree_leaves((arguments, keywords)) if isinstance(each, torch.Tensor)]
    checked = [arguments[0], *arguments[2:3]] if operation.overloadpacket in INDEXING else tensors
    if operation.overloadpacket not in MAY_MIX and any(not isinstance(t, OnDevice) and t.ndim for t in checked):
        raise RuntimeError(f"{operation} got tensors on two devices")
    stays = torch.device(keywords.get("device") or NAME).type == NAME
    if "device" in keywords:
        keywords["device"] = torch.device("cpu")
    given = {id(getattr(each, "held", each)): each for each in tensors}
    arguments, keywords = tree_map(
        lambda each: each.held if isinstance(each, OnDevice) else each, (arguments, keywords)
    )
    computed.append(None)

    def placed(result):
        if not isinstance(result, torch.Tensor):
            return result
        if id(result) in given and (operation._schema.is_mutable or not stays):
            return given[id(result)]
        return OnDevice(result) if stays else result

    return tree_map(placed, operation(*arguments, **keywords))


class Backend(_DummyBackendModule):
    def get_amp_supported_dtype(self):
        return [torch.bfloat16, torch.float16]

    def get_rng_state(self, device=None):
        return torch.get_rng_state()

    def set_rng_state(self, state, device=None):
        torch.set_rng_state(state)


def lstm_cell(from_input, from_state, cell, input_bias, state_bias):
    """Off the CPU, PyTorch asks for a fused cell that the CPU does not have."""
    admit, keep, new, emit = (from_input + from_state + input_bias + state_bias).chunk(4, dim=1)
    cell = keep.sigmoid() * cell + admit.sigmoid() * new.tanh()
    return emit.sigmoid() * cell.tanh(), cell, cell


def register():
    _setup_privateuseone_for_python_backend(NAME, backend_module=Backend())
    library = torch.library.Library("_", "IMPL")
    library.fallback(compute, "PrivateUse1")
    own = torch.library.Library("aten", "IMPL")
    for name in "empty.memory_format", "empty_strided", "arange", "arange.start", "arange.start_step", "eye", "eye.m":
        operation = getattr(getattr(aten, name.partition(".")[0]), name.partition(".")[2] or "default")
        own.impl(name, lambda *a, operation=operation, **k: compute(operation, *a, **k), "PrivateUse1")
    own.impl("_copy_from", lambda source, target, *_: compute(aten.copy_.default, target, source), "PrivateUse1")
    own.impl("_thnn_fused_lstm_cell", lstm_cell, "AutogradPrivateUse1")
    torch.__future__.set_swap_module_params_on_conversion(False)
    return library, own


def trains(word):
    """Empty if all went well. DynaTab's word is dynatab:BACKBONE."""
    X, (name, _, backbone) = np.random.default_rng(0).normal(size=(40, 6)), word.partition(":")
    computed.clear()
    try:
        settings = {"epochs": 1, "device": NAME} | ({"backbone": backbone} if backbone else {})
        model = parsed(name).recipe.build(settings, 0).fit(X, (X[:, 0] > 0).astype(int))
        assert len(computed) > 20 and np.isfinite(model.predict_proba(X)).all()
    except Exception:
        return traceback.format_exc()
    return ""


if __name__ == "__main__":
    torch.set_num_threads(1)
    libraries = register()
    try:
        torch.ones(2, device=NAME) + torch.ones(2)
    except RuntimeError:
        for name in sys.argv[1:]:
            print(json.dumps([name, trains(name)]), flush=True)
