"""Rows of whole numbers."""

from librt.vecs import vec
from mypy_extensions import i64


def filled(size: i64, value: i64) -> vec[i64]:
    return vec[i64]([value] * size)


def copy_into(target: vec[i64], source: vec[i64]) -> None:
    for index in range(min(len(target), len(source))):
        target[index] = source[index]
