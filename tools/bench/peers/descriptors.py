"""Time scikit-image's and OpenCV's descriptors on one thread.

Usage: descriptors.py PAGE BLOCK
Prints {descriptor: {peer: processor seconds a call}} as JSON.
"""

import json
import sys
import time

import cv2
import numpy as np
from skimage import feature, filters

cv2.setNumThreads(1)
page, block = (cv2.imread(path, cv2.IMREAD_GRAYSCALE) for path in sys.argv[1:3])
BANK = [(wavelength, k * np.pi / 12) for wavelength in (8, 4) for k in range(12)]


def seconds(work):
    start, calls = time.process_time(), 0
    while time.process_time() - start < 1:
        work()
        calls += 1
    return (time.process_time() - start) / calls


def skimage_lbp():
    codes = feature.local_binary_pattern(page, 8, 2, "nri_uniform")
    return np.bincount(codes.astype(np.intp).ravel())


def skimage_gabor():
    texture = block.astype(np.float32)
    for wavelength, theta in BANK:
        modulus = np.hypot(*filters.gabor(texture, 1 / wavelength, theta))
        yield modulus.mean(), modulus.std()


def opencv_gabor():
    texture = block.astype(np.float32)
    for wavelength, theta in BANK:
        sigma = 0.56 * wavelength
        side = 2 * int(np.ceil(3 * sigma)) + 1
        kernels = (
            cv2.getGaborKernel((side, side), sigma, theta, wavelength, 1, phase, cv2.CV_32F)
            for phase in (0, np.pi / 2)
        )
        yield cv2.meanStdDev(cv2.magnitude(*(cv2.filter2D(texture, -1, k) for k in kernels)))


def opencv_obif_filters():
    """OpenCV has no oBIFs: these are their six filters, without the labelling."""
    x = np.arange(-7, 8, dtype=np.float32) / 2
    bell = np.exp(-x * x / 2)
    orders = bell, x * bell, (x * x - 1) * bell
    pixels = page.astype(np.float32)
    for across in range(3):
        for down in range(3 - across):
            cv2.sepFilter2D(pixels, -1, orders[across], orders[down])


json.dump(
    {
        "lbp": {"scikit-image": seconds(skimage_lbp)},
        "obif": {"OpenCV (filters only)": seconds(opencv_obif_filters)},
        "gabor": {
            "scikit-image": seconds(lambda: list(skimage_gabor())),
            "OpenCV": seconds(lambda: list(opencv_gabor())),
        },
        "sift": {
            "scikit-image": seconds(lambda: feature.SIFT().detect_and_extract(page)),
            "OpenCV": seconds(lambda: cv2.SIFT_create().detectAndCompute(page, None)),
        },
    },
    sys.stdout,
)
