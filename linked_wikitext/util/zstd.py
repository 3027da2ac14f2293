"""zstd, which the standard library has from Python 3.14."""

import sys

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["checked", "zstd"]


def checked(level: int, threads: int = 0) -> dict[int, int]:
    """The options for a stream that carries a checksum. Not every build has threads."""
    parameter = zstd.CompressionParameter
    return {
        parameter.compression_level: level,
        parameter.checksum_flag: 1,
        parameter.nb_workers: min(threads, parameter.nb_workers.bounds()[1]),
    }
