import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Result } from '../../contract/result';
import { tableCsv } from '../../report/csv';
import { tableMarkdown } from '../../report/markdown';
import { formatCell } from '../../report/numbers';
import { methodsParagraph } from '../../report/paragraph';
import { SECTIONS, type Section, type Table } from '../../report/table';
import { Fold } from '../controls/fold';
import { Menu } from '../controls/menu';
import { copy, save } from '../host';

/** The tables that most readers came for. The others wait, folded, under their titles. */
const OPEN_AT_FIRST =
  /^(accuracy|comparison|permutation|unknowns|leading|set-aside|eigenvalues|canonical|fisher|wilks|selection|step-.*)$/;

/** Lines of the user's file that were not used, none of which may go unseen. */
const SHOWN_WHOLE = /^(problems|skipped)$/;

/** A row's name of up to this many characters stays on one line. */
const UNBROKEN = 24;

export function Tables({ tables, sections }: { tables: Table[]; sections: Section[] }): JSX.Element {
  return (
    <>
      {sections.map((section) => {
        const own = tables.filter((table) => table.section === section);
        return [
          sections.length > 1 && own.length > 0 && (
            <h3 key={section} class="overline">
              {SECTIONS[section]}
            </h3>
          ),
          own.map((table) => <TableFold key={table.id} table={table} startsOpen={OPEN_AT_FIRST.test(table.id)} />),
        ];
      })}
    </>
  );
}

export function TableFold({ table, startsOpen }: { table: Table; startsOpen: boolean }): JSX.Element {
  const { id, title, grid } = table;
  const items = [
    { title: 'Copy as CSV', run: () => copy(tableCsv(table)) },
    { title: 'Copy as Markdown', run: () => copy(tableMarkdown(table)) },
    { title: 'Save as CSV…', run: () => save(`${id}.csv`, tableCsv(table)) },
    { title: 'Save as Markdown…', run: () => save(`${id}.md`, tableMarkdown(table)) },
  ];
  const tools = grid && <Menu title={`Export table: ${title}`} items={items} />;
  return (
    <Fold {...{ id, title, startsOpen, tools }} summary={grid ? undefined : 'not given'}>
      {() => <TableBody table={table} />}
    </Fold>
  );
}

function TableBody({ table }: { table: Table }): JSX.Element {
  return useMemo(() => {
    const note = <p class="note">{table.note}</p>;
    if (!table.grid) return note;
    const { columns, rows, omitted } = table.grid(SHOWN_WHOLE.test(table.id) ? 'all' : 'shown');
    const alignment = columns.map(({ format }) => (format === 'text' ? undefined : 'number'));
    return (
      <>
        {note}
        <div class="scroller" tabIndex={0} role="group" aria-label={table.title}>
          <table>
            <thead>
              <tr>
                {columns.map(({ title }, at) =>
                  title ? (
                    <th scope="col" class={alignment[at]}>
                      {title}
                    </th>
                  ) : (
                    <td />
                  ),
                )}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr>
                  {row.map((cell, at) => {
                    const text = formatCell(cell, columns[at].format);
                    return at === 0 ? (
                      <th scope="row" class={alignment[at] ?? (text.length <= UNBROKEN ? 'unbroken' : undefined)}>
                        {text}
                      </th>
                    ) : (
                      <td class={alignment[at]}>{text}</td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        {omitted && <p class="note">{omitted}</p>}
      </>
    );
  }, [table]);
}

export function Paragraph({ result }: { result: Result }): JSX.Element {
  const text = useMemo(() => methodsParagraph(result), [result]);
  return (
    <>
      <div class="heading">
        <h3 class="overline">Methods and results</h3>
        <button onClick={() => copy(text)}>Copy paragraph</button>
      </div>
      <p class="paragraph">{text}</p>
    </>
  );
}
