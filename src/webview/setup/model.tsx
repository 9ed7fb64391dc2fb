// What is fitted, and how it is validated.
import type { JSX } from 'preact';
import { METHOD_NAMES, METHOD_TRAITS, type MethodName } from '../../contract/methods';
import type { Options } from '../../contract/options';
import { formatBrief } from '../../report/numbers';
import { Check, NumberField, Picker, Select, type SelectOption } from '../controls/fields';
import { act } from '../host';
import { bind, bindSwitch, useLast, type FormProps } from './form';

const METHODS = METHOD_NAMES.map((name): SelectOption<MethodName> => [name, METHOD_TRAITS[name].shortName]);
const SHRINKAGES: SelectOption<'auto' | 'fixed' | 0 | undefined>[] = [
  [undefined, 'Only if rows are few'],
  [0, 'None'],
  ['auto', 'Automatic (Ledoit-Wolf)'],
  ['fixed', 'Fixed'],
];
const SCHEMES: SelectOption<Options['validation']>[] = [
  ['auto', 'Automatic'],
  ['loo', 'Leave-one-out'],
  ['kfold', 'k-fold'],
  ['none', 'None'],
];
const FIRST_FIXED_SHRINKAGE = 0.1;

export function Model(form: FormProps): JSX.Element {
  const { options, settings, result, change } = form;
  const fixed = typeof options.shrinkage === 'number' && options.shrinkage > 0 ? options.shrinkage : undefined;
  const amount = useLast('shrinkage', fixed) ?? (Number(result?.shrinkage.toPrecision(2)) || FIRST_FIXED_SHRINKAGE);
  return (
    <>
      <Select label="Method" choices={METHODS} {...bind(form, 'method')} value={settings.method} />
      <Select<string | number | undefined>
        label="Shrinkage"
        choices={SHRINKAGES}
        value={fixed ? 'fixed' : options.shrinkage}
        onChange={(choice) => change({ shrinkage: choice === 'fixed' ? amount : (choice as Options['shrinkage']) })}
      />
      {fixed && (
        <NumberField label="Amount" placeholder="0 to 1" min={0} max={1} {...bind(form, 'shrinkage')} value={fixed} />
      )}
      {result?.automaticShrinkage && <p class="note">The shrinkage in force is {formatBrief(result.shrinkage)}.</p>}
      <Select
        label="Pooling"
        choices={[
          ['size', 'By class size'],
          ['equal', 'Classes equally'],
        ]}
        {...bind(form, 'pooling')}
        value={settings.pooling}
      />
      <Check label="Select features stepwise" {...bindSwitch(form, 'stepwise')} />
      {options.stepwise && (
        <>
          <NumberField label="F to enter" placeholder={String(settings.fToEnter)} min={0} {...bind(form, 'fToEnter')} />
          <NumberField
            label="F to remove"
            placeholder={String(settings.fToRemove)}
            min={0}
            {...bind(form, 'fToRemove')}
          />
        </>
      )}
      {(options.boxM || (result && 'absent' in result.tests.boxM)) && (
        <Check label="Box’s M, even if it needs much memory" {...bindSwitch(form, 'boxM')} />
      )}
    </>
  );
}

export function Validation(form: FormProps & { testFile: string | null }): JSX.Element {
  const { options, settings, setup, result, change, testFile } = form;
  const columns = setup?.columns.filter(({ role }) => role !== 'class') ?? [];
  const group = columns.find(
    ({ name, role }) => options.group !== undefined && (name === options.group || role === 'group'),
  );
  const folded = settings.validation === 'kfold' || result?.validation?.method === 'kfold';
  return (
    <>
      <Select label="Scheme" choices={SCHEMES} {...bind(form, 'validation')} value={settings.validation} />
      {folded && (
        <NumberField
          label="Folds"
          placeholder={String(settings.folds)}
          min={2}
          max={100}
          whole
          value={options.folds}
          onChange={(folds) => change({ folds, validation: 'kfold' })}
        />
      )}
      <Picker<string | undefined>
        label="Group column"
        fixed={[[undefined, 'None']]}
        choices={columns.map(({ name }) => [name, name])}
        value={group?.name}
        onChange={(name) => change({ group: name })}
      />
      <NumberField
        label="Permutations"
        placeholder="No test"
        min={0}
        max={100_000}
        whole
        {...bind(form, 'permutations')}
      />
      {(folded || !!options.permutations) && (
        <NumberField
          label="Seed"
          placeholder={String(settings.seed)}
          min={0}
          max={2 ** 31}
          whole
          {...bind(form, 'seed')}
        />
      )}
      <div class="field">
        <span>Test file</span>
        {testFile === null ? (
          <button onClick={() => act('chooseTestFile')}>Choose a test file…</button>
        ) : (
          <p class="applied">
            <span>{testFile}</span>
            <button class="link" onClick={() => act('clearTestFile')}>
              Remove
            </button>
          </p>
        )}
      </div>
      <Check label="Compare all methods" {...bindSwitch(form, 'compare')} />
    </>
  );
}
