"""Runs in any Python, for a Blender that has no denoiser: python3 denoise.py LIBRARY FILE WIDTH HEIGHT QUALITY.

The file holds three pictures of three floats a pixel: the colour, which is replaced, the albedo and the normals.
"""

import ctypes
import mmap
import sys

CPU, FLOAT3 = 1, 3  # as Open Image Denoise numbers them
QUALITIES = {"fast": 4, "best": 6}


def main(library: str, path: str, width: int, height: int, quality: str) -> None:
    """Denoises the colour in place."""
    oidn = ctypes.CDLL(library)
    oidn.oidnNewDevice.restype = oidn.oidnNewFilter.restype = ctypes.c_void_p
    device = ctypes.c_void_p(oidn.oidnNewDevice(CPU))
    oidn.oidnSetDeviceBool(device, b"setAffinity", False)
    oidn.oidnCommitDevice(device)
    denoiser = ctypes.c_void_p(oidn.oidnNewFilter(device, b"RT"))
    with open(path, "r+b") as file:
        pictures = mmap.mmap(file.fileno(), 0)
    start = ctypes.c_void_p(ctypes.addressof(ctypes.c_char.from_buffer(pictures)))
    for name, index in ((b"color", 0), (b"albedo", 1), (b"normal", 2), (b"output", 0)):
        oidn.oidnSetSharedFilterImage(
            denoiser, name, start, FLOAT3, *map(ctypes.c_size_t, (width, height, 12 * width * height * index, 0, 0))
        )
    oidn.oidnSetFilterBool(denoiser, b"hdr", True)
    oidn.oidnSetFilterInt(denoiser, b"quality", QUALITIES[quality])
    oidn.oidnCommitFilter(denoiser)
    oidn.oidnExecuteFilter(denoiser)
    message = ctypes.c_char_p()
    if oidn.oidnGetDeviceError(device, ctypes.byref(message)):
        sys.exit(str(message.value))


main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]), sys.argv[5])
