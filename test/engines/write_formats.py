"""Writes files with other programs' libraries: python write_formats.py FOLDER.

expected.json has, for each file, its tables as the same library reads them back: {sheet: [[name, cells], ...]}.
"""

import datetime as dt
import decimal
import json
import os
import sys

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import scipy.io
import scipy.sparse
from openpyxl.utils.datetime import CALENDAR_MAC_1904

os.chdir(sys.argv[1])
random = np.random.default_rng(15)
expected = {}


def plain(cell):
    if cell is None or cell is pd.NaT or cell != cell:
        return None
    if isinstance(cell, dt.datetime):
        return cell.isoformat(timespec="milliseconds").replace("T00:00:00.000", "") + ("Z" if cell.time() != dt.time() else "")
    if isinstance(cell, (dt.date, dt.time)):
        return cell.isoformat()
    if isinstance(cell, dt.timedelta):
        return (dt.datetime.min + cell).time().isoformat()
    if isinstance(cell, bytes):
        return cell.decode()
    return float(cell) if isinstance(cell, decimal.Decimal) else cell


def table(pairs):
    return [[name, [plain(cell) for cell in cells]] for name, cells in pairs]


def matrix(array):
    return table((None, column) for column in array.reshape(len(array), -1).T.tolist())


def spss():
    rows = 40
    frame = pd.DataFrame({
        "größe_in_Zentimetern": random.normal(170, 9, rows),
        "score": [[1, 99, -5, 151.5, np.nan, 97, 252][row % 7] for row in range(rows)],
        "group": [1.0 + row % 3 for row in range(rows)],
        "town": [["Zürich", "東京", "n/k", "Saint-Rémy-de-Provence"][row % 4] for row in range(rows)],
        "code": [["a", "x"][row % 2] for row in range(rows)],
        "essay": ["é" * (row * 9) + "." for row in range(rows)],
        "day": [dt.date(1960 + row, 2, 28) for row in range(rows)],
        "at": [dt.datetime(2021, 3, 4, 11, 30, row) for row in range(rows)],
        "clock": [dt.time(11, 30, row) for row in range(rows)],
    })
    declared = dict(
        variable_value_labels={"group": {1: "Kontrolle", 2: "Fall é", 3: "other"}},
        missing_ranges={"score": [{"lo": 97, "hi": 99}, -5], "code": ["x"]},
    )
    for name, packing in [("plain.sav", {}), ("rows.sav", {"row_compress": True}), ("zlib.zsav", {"compress": True})]:
        pyreadstat.write_sav(frame, name, **declared, **packing)
        read, _ = pyreadstat.read_sav(name, apply_value_formats=True)
        expected[name] = {"": table((column, read[column].tolist()) for column in read)}

    weighted = pd.DataFrame({"remark": "twenty bytes of text", "cases": [3, 1, 4, 1, 5, 9],
                             "size": [1.5, 2.5, 2.25, 4.5, 5.5, 4.75], "class": list("aaabbb")})
    pyreadstat.write_sav(weighted, "weighted.sav")
    # pyreadstat cannot declare a weight. The header gives it at byte 76, as a position from 1 in units of 8 bytes.
    with open("weighted.sav", "r+b") as file:
        file.seek(76)
        file.write(np.int32(4).tobytes())


def numpy():
    values = random.normal(0, 40, (6, 4))
    arrays = {kind.replace("<", "little-").replace(">", "big-"): np.abs(values).astype(kind) if "u" in kind else values.astype(kind)
              for kind in "<f8 >f8 <f4 <f2 i1 <i2 >i4 <i8 u1 <u2 <u4 <u8".split()}
    arrays |= {"fortran": np.asfortranarray(values), "images": values.reshape(6, 2, 2), "flags": values > 0,
               "words": np.array(["ash", "Ulme é", "字", "𝛂"]), "bytes": np.array([b"ash", b"birch"])}
    for name, array in arrays.items():
        np.save(f"{name}.npy", array)
        expected[f"{name}.npy"] = {"": matrix(np.load(f"{name}.npy"))}
    for save in (np.savez, np.savez_compressed):
        save(f"{save.__name__}.npz", X=values, y=arrays["words"])
        expected[f"{save.__name__}.npz"] = {name: matrix(array) for name, array in np.load(f"{save.__name__}.npz").items()}


def matlab():
    values = random.normal(0, 40, (6, 4))
    variables = {kind: np.abs(values).astype(kind) for kind in "float64 float32 int8 uint8 int16 uint16 int32 uint32 int64".split()}
    variables |= {"sparse": scipy.sparse.csc_matrix(values * (values > 0)), "chars": np.array(["ash", "birch"]),
                  "cells": np.array([["ash"], ["Ulme é"]], dtype=object), "study": {"X": values}}
    for name, packed in [("plain.mat", False), ("packed.mat", True)]:
        scipy.io.savemat(name, variables, do_compression=packed)
        read = scipy.io.loadmat(name, simplify_cells=True)
        read |= {"study.X": read.pop("study")["X"], "sparse": read["sparse"].toarray(), "chars": np.char.rstrip(read["chars"])}
        expected[name] = {key: matrix(array) for key, array in read.items() if not key.startswith("__")}


def workbooks():
    for name, epoch in [("1900.xlsx", None), ("1904.xlsx", CALENDAR_MAC_1904)]:
        book = openpyxl.Workbook()
        book.epoch = epoch or book.epoch
        book.active.append(["size", "text", "day", "at", "clock", "flag"])
        for row in range(30):
            book.active.append([random.normal() * 10.0 ** (row - 15) if row != 7 else None, f"é <{row}> & 字", dt.date(1950 + 3 * row, 2, 28),
                                dt.datetime(2021, 3, 4, 11, 30, row), dt.time(11, 30, row), row % 2 == 0])
        book.save(name)
        sheet = openpyxl.load_workbook(name).active
        expected[name] = {sheet.title: table((cells[0], cells[1:]) for cells in sheet.iter_cols(values_only=True))}


def parquet():
    rows = 700
    values = random.normal(size=rows)
    data = pa.table({
        "double": values, "rounded": values.round(1), "single": values.astype("f4"), "gaps": pa.array(values, mask=values > 1),
        "small": (values * 20).astype("i1"), "long": (values * 1e12).astype("i8"), "flag": values > 0,
        "text": [[None, "ash", "Ulme é"][row % 3] for row in range(rows)],
        "money": [decimal.Decimal(row) / 100 for row in range(rows)],
        "day": [dt.date(2020, 1, 1) + dt.timedelta(row) for row in range(rows)],
        "clock": pa.array([dt.time(11, row % 60) for row in range(rows)], pa.time32("ms")),
        "list": [None if row == 5 else [value, None if row == 9 else 2 * value, row] for row, value in enumerate(values)],
    })
    ways = {codec: {"compression": codec} for codec in "none snappy gzip brotli zstd lz4".split()}
    ways |= {"v2": {"data_page_version": "2.0"}, "plain": {"use_dictionary": False},
             "delta": {"use_dictionary": False, "column_encoding": {"long": "DELTA_BINARY_PACKED", "text": "DELTA_BYTE_ARRAY", "double": "BYTE_STREAM_SPLIT"}}}
    for name, way in ways.items():
        pq.write_table(data, f"{name}.parquet", row_group_size=300, data_page_size=500, write_batch_size=50, **way)
        read = pq.read_table(f"{name}.parquet").to_pydict()
        lists = read.pop("list")
        read |= {f"list[{index}]": [each and each[index] for each in lists] for index in range(3)}
        expected[f"{name}.parquet"] = {"": table(read.items())}


def frames():
    """The same three measurements, among columns that are none."""
    frame = pd.DataFrame(random.normal(size=(30, 3)).round(3), columns=list("abc"), index=[f"P{row}" for row in range(30)])
    frame["species"] = ["ash", "elm"] * 15
    frame.to_json("pandas.json")
    frame.to_json("by-row.json", orient="index")
    frame.assign(site=pd.Categorical([10, 20, 30] * 10), wait=pd.to_timedelta(random.integers(1, 9999, 30), unit="s")).to_parquet("pandas.parquet")
    frame.to_parquet("parts", partition_cols=["species"])
    frame.to_csv("frame.csv")


for write in (spss, numpy, matlab, workbooks, parquet, frames):
    write()
with open("expected.json", "w", encoding="utf-8") as file:
    json.dump(expected, file)
