"""The seccomp filter of a command. It refuses the system calls that would get round a limit."""

import errno
import struct
from typing import NamedTuple


class _Machine(NamedTuple):
    audit_architecture: int
    column: int
    """Which of a system call's numbers is this machine's."""


MACHINES = {"x86_64": _Machine(0xC000003E, 0), "aarch64": _Machine(0xC00000B7, 1)}
MEMFD_CREATE = 319, 279

# Each call's numbers, and its error. Programs take these errors to mean "do it another way".
_REFUSED = {
    # This would take the disk faster than a watcher can look.
    "fallocate": ((285, 47), errno.EOPNOTSUPP),
    # These hold memory that belongs to no process.
    "memfd_create": (MEMFD_CREATE, errno.ENOSYS),
    "memfd_secret": ((447, 447), errno.ENOSYS),
    "shmget": ((29, 194), errno.ENOSYS),
    "msgget": ((68, 186), errno.ENOSYS),
    "semget": ((64, 190), errno.ENOSYS),
    # A tree has no extended attributes, so they would pass to the folder's next episode.
    "setxattr": ((188, 5), errno.EOPNOTSUPP),
    "lsetxattr": ((189, 6), errno.EOPNOTSUPP),
    "fsetxattr": ((190, 7), errno.EOPNOTSUPP),
    "setxattrat": ((463, 463), errno.EOPNOTSUPP),
    "file_setattr": ((469, 469), errno.EOPNOTSUPP),
    # The kernel's keys and log are the whole machine's.
    "add_key": ((248, 217), errno.ENOSYS),
    "request_key": ((249, 218), errno.ENOSYS),
    "keyctl": ((250, 219), errno.ENOSYS),
    "syslog": ((103, 116), errno.EPERM),
    # A filter can't see what these are asked to do.
    "io_uring_setup": ((425, 425), errno.ENOSYS),
    "clone3": ((435, 435), errno.ENOSYS),
}
_CLONE, _UNSHARE, _IOCTL, _SOCKET = (56, 220), (272, 97), (16, 29), (41, 198)
# In a user namespace of its own, a command could mount file systems that have no limit.
_CLONE_NEWUSER = 0x10000000
# The families of `ioctl` that reserve room on the disk and set a file's flags.
_FILE_SYSTEM_IOCTLS = ord("X") << 8, ord("f") << 8
# A network namespace doesn't hold these sockets, which reach a virtual machine's host.
_AF_VSOCK = 40
_FIRST_X32_CALL = 0x40000000

# Classic BPF, and the places of the fields of `struct seccomp_data`.
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_ALL_BITS = 0xFFFFFFFF


def seccomp_filter(machine: str) -> bytes:
    """The program for bubblewrap's `--seccomp`. `machine` is one of `MACHINES`."""
    architecture, column = MACHINES[machine]
    program = [
        _instruction(_LOAD, _ARCHITECTURE),
        _instruction(_IF_EQUAL, architecture, skip_if_true=1),
        _instruction(_RETURN, _FAIL | errno.ENOSYS),
        _instruction(_LOAD, _NUMBER),
        _instruction(_IF_AT_LEAST, _FIRST_X32_CALL, skip_if_false=1),
        _instruction(_RETURN, _FAIL | errno.ENOSYS),
    ]
    for numbers, error in _REFUSED.values():
        program.append(_instruction(_IF_EQUAL, numbers[column], skip_if_false=1))
        program.append(_instruction(_RETURN, _FAIL | error))
    for numbers in _CLONE, _UNSHARE:
        program += _refusal(numbers[column], 0, _CLONE_NEWUSER, _CLONE_NEWUSER, errno.EPERM)
    for family in _FILE_SYSTEM_IOCTLS:
        program += _refusal(_IOCTL[column], 1, 0xFF00, family, errno.ENOTTY)
    program += _refusal(_SOCKET[column], 0, _ALL_BITS, _AF_VSOCK, errno.EAFNOSUPPORT)
    return b"".join([*program, _instruction(_RETURN, _ALLOW)])


def _refusal(call: int, argument: int, mask: int, value: int, error: int) -> list[bytes]:
    """Refuses the call if those bits of one of its arguments have that value."""
    return [
        _instruction(_LOAD, _NUMBER),
        _instruction(_IF_EQUAL, call, skip_if_false=4),
        _instruction(_LOAD, _ARGUMENTS + 8 * argument),
        _instruction(_AND, mask),
        _instruction(_IF_EQUAL, value, skip_if_false=1),
        _instruction(_RETURN, _FAIL | error),
    ]


def _instruction(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, value)
