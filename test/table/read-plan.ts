import { textAt } from '../../src/table/read/block';
import { addStatistics, emptyStatistics } from '../../src/table/diagnostics/statistics';
import { readSegment } from '../../src/table/read/segment';

async function readRows(plan, segment) {
  const read = { rows: [], statistics: [], span: null };
  const width = plan.features.length;
  for await (const block of readSegment(plan, segment)) {
    const textOf = (coded, row) => coded?.texts[coded.codes[row]] ?? null;
    for (let row = 0; row < block.rows; row++) {
      read.rows.push({
        values: [...block.values.subarray(row * width, (row + 1) * width)],
        label: textOf(block.labels, row),
        dropped: textOf(block.dropped, row),
        group: textOf(block.groups, row),
        incomplete: block.incomplete?.[row] === 1,
        weight: block.weights?.[row],
        name: block.names && textAt(block.names, row),
        echo: block.echo && textAt(block.echo, row),
        line: block.lines[row],
      });
    }
    read.statistics.push(block.statistics);
    read.span = block.span;
  }
  return read;
}

/** One pass over a plan's segments, which realigns them as `Segment` prescribes. */
export async function readPlan(plan) {
  const [statistics, rows] = [emptyStatistics(), []];
  let [position, line] = [0, 0];
  for (const segment of plan.segments) {
    let read = await readRows(plan, segment);
    let offset = 0;
    if (segment.aligned) line = segment.firstLine;
    else if (read.span.start === position) offset = line;
    else read = await readRows(plan, { ...segment, start: position, aligned: true, firstLine: line });
    for (const part of read.statistics) addStatistics(statistics, part, offset);
    for (const row of read.rows) rows.push({ ...row, line: row.line + offset });
    position = read.span.end;
    line += read.span.lines;
  }
  return { statistics, rows };
}
