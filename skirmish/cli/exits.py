"""Running a command, and turning whatever stops it into a message and an exit status."""

import atexit
import errno
import gc
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from skirmish.cli.terminal import complain, make_streams_safe
from skirmish.errors import Disagreement, SkirmishError

DISAGREEMENT, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
# Web pages and word processors turn the two hyphens of an option into one long dash.
_PASTED_DASHES = re.compile(r"^-?[\u2010-\u2015\u2212]{1,2}-?(?=[A-Za-z][A-Za-z_-]+(?:=|$))")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Start-up makes many objects and hardly any rubbish, so looking for it often, or on the way out, is a waste.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # NumPy would start a thread for each core, and nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow would start one to tidy its memory, and that would keep the workers from being forked.
    os.environ.setdefault("JE_ARROW_MALLOC_CONF", "background_thread:false")
    make_streams_safe()
    try:
        status = _status_of(arguments)
        sys.stdout.flush()
    except OSError as error:
        # Whatever is still buffered would fail again, noisily, as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = PIPE_CLOSED if _is_closed_pipe(error) else BAD_INPUT
        if status == BAD_INPUT:
            complain(f"The output cannot be written: {error.strerror}.")
    sys.exit(status)


def _is_closed_pipe(error: BaseException | None) -> bool:
    on_windows = os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _status_of(arguments: Sequence[str] | None) -> int:
    try:
        from skirmish.cli.app import app

        given = sys.argv[1:] if arguments is None else arguments
        app([_PASTED_DASHES.sub("--", word) for word in given], prog_name="skirmish", windows_expand_args=False)
    except SystemExit as stop:
        # Typer turns a closed pipe into status 1, which here means a script that disagrees.
        if _is_closed_pipe(stop.__context__):
            return PIPE_CLOSED
        return stop.code if isinstance(stop.code, int) else 0
    except SkirmishError as error:
        complain(*map(str, error.problems))
        return DISAGREEMENT if isinstance(error, Disagreement) else BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            raise
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        return BAD_INPUT
    except MemoryError:
        pass  # There is no room to say so until the error has let go of the fight.
    else:
        return 0
    gc.collect()
    complain("There is not enough memory for this. Use fewer people or rounds, or `batch`, which keeps no log.")
    return BAD_INPUT
