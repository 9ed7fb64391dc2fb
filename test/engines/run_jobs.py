"""Runs generated code: python run_jobs.py ENGINE JOBS.json. Each job names its code, its input and its output."""

import csv
import json
import runpy
import shutil
import sys
from pathlib import Path


def run_python(jobs):
    for job in jobs:
        module = runpy.run_path(job["code"])
        with open(job["input"], encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        verdicts = [module["classify"](row) for row in rows]
        axes = max(len(verdict["scores"] or []) for verdict in verdicts)
        with open(job["output"], "w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            posteriors = [f"P({name})" for name in module["CLASSES"]]
            writer.writerow([*rows[0], "predicted", *posteriors, *(f"LD{axis + 1}" for axis in range(axes))])
            for row, verdict in zip(rows, verdicts):
                posteriors = (verdict["posteriors"] or dict.fromkeys(module["CLASSES"])).values()
                writer.writerow([*row.values(), verdict["predicted"], *posteriors, *(verdict["scores"] or [None] * axes)])


def run_duckdb(jobs):
    import duckdb

    for job in jobs:
        with duckdb.connect() as connection:
            connection.read_csv(job["input"], header=True, quotechar='"', escapechar='"').create("your_table")
            connection.sql(Path(job["code"]).read_text(encoding="utf-8")).write_csv(job["output"])


def run_spark(jobs):
    from pyspark.sql import SparkSession

    settings = {
        "spark.ui.enabled": "false",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.shuffle.partitions": "2",
    }
    spark = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
    dialect = {"header": True, "escape": '"'}
    try:
        for job in jobs:
            table = spark.read.csv(job["input"], inferSchema=True, multiLine=True, **dialect)
            table.createOrReplaceTempView("your_table")
            folder = job["output"] + ".parts"
            spark.sql(Path(job["code"]).read_text(encoding="utf-8")).coalesce(1).write.csv(folder, **dialect)
            shutil.move(next(Path(folder).glob("part-*.csv")), job["output"])
    finally:
        spark.stop()


engine, jobs = sys.argv[1:]
{"python": run_python, "duckdb": run_duckdb, "spark": run_spark}[engine](json.loads(Path(jobs).read_text()))
