"""Python processes that start with cardsheet already loaded, for tests that kill hundreds of them."""

import multiprocessing
import sys

_CONTEXT = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_API = [f"cardsheet.actions.public.{name}" for name in ("changes", "questions", "starting")]
_CONTEXT.set_forkserver_preload(["pytest", *_API, __name__])


def _run(code, given, pipe):
    exec(code, {**given, "tell": pipe.send})


class Child:
    """Runs `code`, which sees `given`, and can `tell` us things."""

    def __init__(self, code, **given):
        self._pipe, theirs = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(target=_run, args=(code, given, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._pipe.close()

    def told(self):
        """Each thing that it tells us, until it ends."""
        while True:
            try:
                yield self._pipe.recv()
            except (EOFError, BrokenPipeError):
                return

    def kill(self):
        self._process.kill()
        self._process.join()

    def exit_code(self):
        self._process.join(120)
        return self._process.exitcode
