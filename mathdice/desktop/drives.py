"""Finding memory sticks."""

import psutil

_MOUNTED_UNDER = ("/Volumes/", "/media/", "/run/media/")


def memory_sticks() -> list[str]:
    return [
        drive.mountpoint
        for drive in psutil.disk_partitions()
        if "rw" in (options := drive.opts.split(","))
        and ("removable" in options or drive.mountpoint.startswith(_MOUNTED_UNDER))
    ]
