import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { Refusal } from '../../src/contract/notice';
import { planReading } from '../../src/table/infer/plan-reading';
import { describeReading, verifyPlan } from '../../src/table/diagnostics/verify';
import { readPlan } from './read-plan';

const folder = mkdtempSync(path.join(tmpdir(), 'lda-table-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function inMemory(content, name = 'data.csv') {
  return { name, bytes: Buffer.from(content) };
}

export function onDisk(content, name = 'data.csv') {
  writeFileSync(path.join(folder, name), content);
  return { name, path: path.join(folder, name) };
}

/** Reads a text, an input or several inputs as an analysis would. */
export async function read(files, options = {}) {
  const inputs = [files].flat().map((file) => (typeof file === 'string' ? inMemory(file) : file));
  let plan = await planReading(inputs, options);
  let pass = await readPlan(plan);
  for (let revised; (revised = verifyPlan(plan, pass.statistics));) pass = await readPlan((plan = revised));
  const used = pass.rows.filter((row) => !row.dropped);
  return {
    ...describeReading(plan, pass.statistics),
    plan,
    rows: pass.rows,
    features: plan.features.map(({ name }) => name),
    values: used.map((row) => row.values),
    labels: used.map((row) => row.label),
  };
}

export async function refusalOf(promise) {
  const outcome = await promise.catch((error) => error);
  if (outcome instanceof Refusal) return outcome.refused;
  throw outcome instanceof Error ? outcome : new Error('It was not refused.');
}
