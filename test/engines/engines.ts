import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { afterAll } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';

const { PYTHON = 'python3', RSCRIPT = 'Rscript', SPARK_PYTHON } = process.env;

/** Spark takes minutes and needs Java, so it runs only on request. */
export const SQL_ENGINES = SPARK_PYTHON ? ['duckdb', 'spark'] : ['duckdb'];

const folder = mkdtempSync(join(tmpdir(), 'lda-engines-'));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
export function scratch(name, content = undefined) {
  const path = join(folder, `${++files}-${name}`);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export const input = (path) => ({ name: basename(path), path: resolve(path) });

export async function analyze(path, options) {
  const analysis = new Analysis();
  const result = await analysis.run({ files: [input(path)], options });
  return { analysis, result, modelText: await analysis.modelFile() };
}

/** Runs each job's code on its input, all in one process, and gives the paths of the CSV files that result. */
export async function runJobs(engine, jobs) {
  const listed = jobs.map(({ code, path }) => ({
    code: scratch('code', code),
    input: resolve(path),
    output: scratch('output.csv'),
  }));
  const script = [resolve('test/engines/run_jobs.py'), engine, scratch('jobs.json', JSON.stringify(listed))];
  const env = { ...process.env, SPARK_LOCAL_IP: '127.0.0.1', PYSPARK_PYTHON: SPARK_PYTHON };
  await promisify(execFile)(engine === 'spark' ? SPARK_PYTHON : PYTHON, script, {
    cwd: folder,
    env,
    maxBuffer: 2 ** 26,
  });
  return listed.map(({ output }) => output);
}

export async function runR(script) {
  const env = { ...process.env, LC_ALL: process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8' };
  return (await promisify(execFile)(RSCRIPT, [scratch('script.R', script)], { env })).stdout;
}

export function readTable(path) {
  const [header, ...rows] = parse(readFileSync(path), { bom: true });
  return { header, rows };
}
