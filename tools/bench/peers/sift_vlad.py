"""Time OpenCV's SIFT with VLAD, from file to vector, on one thread.

Usage: sift_vlad.py IMAGE...
Prints the mean processor time for an image. The codebook is fitted
beforehand and is not timed.
"""

import sys
import time

import cv2
import numpy as np

CENTRES = 64

cv2.setNumThreads(1)
sift = cv2.SIFT_create()


def root_sift(path):
    _, found = sift.detectAndCompute(cv2.imread(path, cv2.IMREAD_GRAYSCALE), None)
    return np.sqrt(found / found.sum(axis=1, keepdims=True))


def vlad(descriptors, centres):
    nearest = ((centres**2).sum(axis=1) - 2 * descriptors @ centres.T).argmin(axis=1)
    members = np.eye(len(centres), dtype=np.float32)[nearest]
    residuals = members.T @ descriptors - members.sum(axis=0)[:, None] * centres
    vector = np.sign(residuals) * np.sqrt(np.abs(residuals))
    return vector.ravel() / np.linalg.norm(vector)


paths = sys.argv[1:]
_, _, codebook = cv2.kmeans(
    root_sift(paths[0]), CENTRES, None, (cv2.TERM_CRITERIA_MAX_ITER, 10, 0), 1, cv2.KMEANS_PP_CENTERS
)
start = time.process_time()
for path in paths:
    vlad(root_sift(path), codebook)
print((time.process_time() - start) / len(paths))
