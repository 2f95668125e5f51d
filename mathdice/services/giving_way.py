"""Long jobs share the server's process with play."""

import time


def give_way() -> None:
    """Let any waiting thread run. Call it after every small piece of a long job.

    Otherwise a move waits 5 ms for the interpreter after each of its many calls to the database.
    """
    time.sleep(0)
