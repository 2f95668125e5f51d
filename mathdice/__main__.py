"""Where `mathdice` and `python -m mathdice` begin."""

import os
import sys

# The server has a thread for each open page. glibc would keep up to 240 KB of spare memory for each of
# them, and eight heaps a core, which in Python saves no time.
_SETTING, _THRIFTY = "GLIBC_TUNABLES", "glibc.malloc.tcache_max=128:glibc.malloc.arena_max=1"


def main() -> None:
    if sys.platform == "linux" and _SETTING not in os.environ:  # it is read only as a program starts
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {_SETTING: _THRIFTY})
    if os.environ.get(_SETTING) == _THRIFTY:
        del os.environ[_SETTING]  # it is not for the browser that this may open

    from mathdice import cli  # only now, or everything would be loaded twice

    cli.main(prog_name="mathdice")


if __name__ == "__main__":
    main()
