"""The program of a worker process. It makes the calls that its parent sends, one at a time."""

import faulthandler
import functools
import gc
import importlib
import os
import pickle
import signal
import subprocess
import sys
import traceback
from multiprocessing.connection import Connection

from benchmark.support.errors import Spoilt, UserError, describe

# Only the parent holds the other end of this process's input, so the read returns when the parent ends, however
# it ends. A thread could not do this job: a fit that hangs in C code may never let it run.
GUARD = ["/bin/sh", "-c", "read _; kill -9 0"]
DUMP_AND_END = signal.SIGUSR1
NEEDED_BY_A_CELL = "benchmark.evaluation.one_cell", "benchmark.data.public.published", "hydra.utils"


@functools.cache
def _parent() -> Connection:
    os.set_inheritable(descriptor := int(sys.argv[1]), False)
    return Connection(descriptor)


def tell(event: object) -> None:
    _send("event", event)


def serve() -> None:
    guard = subprocess.Popen(GUARD, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    faulthandler.enable()
    faulthandler.register(DUMP_AND_END, chain=True)
    gc.disable()  # the libraries' objects never become garbage, and looking through them takes time
    for module in NEEDED_BY_A_CELL:
        importlib.import_module(module)
    gc.freeze()
    gc.enable()
    try:
        while True:
            _call(*_parent().recv())
    except (EOFError, ConnectionError):
        guard.wait()


def _call(log: str, call: bytes) -> None:
    try:
        with open(log, "ab") as file:  # noqa: PTH123 (only its descriptor is used)
            for stream in sys.stdout, sys.stderr:
                os.dup2(file.fileno(), stream.fileno())
        function, arguments = pickle.loads(call)
        _send("result", function(*arguments))
    except (UserError, OSError, Spoilt) as error:
        _send("error", error)
    except Exception as error:
        traceback.print_exc()
        _send("fault", describe(error))


def _send(kind: str, content: object) -> None:
    try:
        _parent().send((kind, content))
    except ConnectionError:
        os.killpg(0, signal.SIGKILL)
