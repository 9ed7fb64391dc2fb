import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Options } from '../../contract/options';
import { grouped } from '../../contract/phrases';
import { Picker, Select, type SelectOption } from '../controls/fields';
import { Applied, FileField } from './applied';
import { unlessEmpty } from './changes';
import { CheckList } from './check-list';
import type { FormProps } from './form';

/** In place of a column's name: each file is a class. */
const PER_FILE = true;

export function Classes(form: FormProps): JSX.Element {
  const { options, setup, result, change, status } = form;
  const { columns = [], classNames = [], classPerFile = false } = setup ?? {};
  const likelyFirst = columns.toSorted((first, second) => Number(!!second.couldBeClass) - Number(!!first.couldBeClass));
  const label = columns.find(({ name }) => name === options.label) ?? columns.find(({ role }) => role === 'class');
  const current = classPerFile && options.label === undefined ? PER_FILE : label?.name;
  const fixed: SelectOption<string | true | undefined>[] = [];
  if (current === undefined) fixed.push([undefined, 'Choose…']);
  if (status.files.length > 1) fixed.push([PER_FILE, 'Each file is a class']);
  const choose = (choice: string | true | undefined): void =>
    change(choice === PER_FILE ? { label: undefined, classPerFile: true } : { label: choice, classPerFile: undefined });

  const kept = options.classes ?? classNames;
  const counts = new Map(result?.classes.map(({ name, count }) => [name, grouped(count)]));
  const keep = (names: string[]): void => change({ classes: names.length === classNames.length ? undefined : names });
  return (
    <>
      <Picker
        label="Class column"
        value={current}
        fixed={fixed}
        choices={likelyFirst.map(({ name }) => [name, name])}
        onChange={choose}
      />
      <FileField label="Labels file" file={status.labelsFile} choose="chooseLabelsFile" clear="clearLabelsFile" />
      {classNames.length > 0 && (
        <>
          <CheckList
            noun="classes"
            items={classNames.map((name) => ({ name, on: kept.includes(name), detail: counts.get(name) }))}
            onSwitch={(names, on) =>
              keep(classNames.filter((name) => (names.includes(name) ? on : kept.includes(name))))
            }
            onOnly={keep}
          />
          <Relabelling {...form} />
        </>
      )}
    </>
  );
}

/** Marks a label as unknown, or reads it as another. Each such rule is listed, to be undone. */
function Relabelling({ options, setup, change }: FormProps): JSX.Element {
  const { unknown = [], merge = [] } = options;
  const names = setup?.classNames ?? [];
  const [from, setFrom] = useState<string | undefined>(undefined);
  const apply = (changes: Pick<Options, 'unknown' | 'merge'>): void => {
    setFrom(undefined);
    change(changes);
  };
  const choices = names.map((name): SelectOption<string> => [name, name]);
  const rule = (text: string, changes: Pick<Options, 'unknown' | 'merge'>): JSX.Element => (
    <Applied key={text} text={text} onRemove={() => apply(changes)} />
  );
  return (
    <>
      <Select label="Relabel" value={from} choices={[[undefined, 'Choose a label…'], ...choices]} onChange={setFrom} />
      {from !== undefined && (
        <Select<string | null | undefined>
          label="Read it as"
          value={undefined}
          choices={[
            [undefined, 'Choose…'],
            [null, 'Unknown, to be classified'],
            ...choices.filter(([name]) => name !== from),
          ]}
          onChange={(to) =>
            apply(typeof to === 'string' ? { merge: [...merge, { from, to }] } : { unknown: [...unknown, from] })
          }
        />
      )}
      {unknown.map((name) =>
        rule(`“${name}” is unknown`, { unknown: unlessEmpty(unknown.filter((each) => each !== name)) }),
      )}
      {merge.map((pair) =>
        rule(`“${pair.from}” is read as “${pair.to}”`, { merge: unlessEmpty(merge.filter((each) => each !== pair)) }),
      )}
    </>
  );
}
