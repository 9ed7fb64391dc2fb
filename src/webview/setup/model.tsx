import type { JSX } from 'preact';
import { METHOD_NAMES, METHOD_TRAITS, type MethodName } from '../../contract/methods';
import type { Options } from '../../contract/options';
import { formatBrief } from '../../report/numbers';
import { Check, NumberField, Select, type SelectOption } from '../controls/fields';
import { bind, bindSwitch, useLast, type FormProps } from './form';

const METHODS = METHOD_NAMES.map((name): SelectOption<MethodName> => [name, METHOD_TRAITS[name].shortName]);
const SHRINKAGES: SelectOption<'auto' | 'fixed' | 0 | undefined>[] = [
  [undefined, 'If rows are few'],
  [0, 'None'],
  ['auto', 'Automatic (Ledoit-Wolf)'],
  ['fixed', 'Fixed'],
];
const FIRST_FIXED_SHRINKAGE = 0.1;

/** What is fitted. */
export function Model(form: FormProps): JSX.Element {
  const { options, settings, result, change } = form;
  const fixed = typeof options.shrinkage === 'number' && options.shrinkage > 0 ? options.shrinkage : undefined;
  const amount = useLast('shrinkage', fixed) ?? (Number(result?.shrinkage.toPrecision(2)) || FIRST_FIXED_SHRINKAGE);
  return (
    <>
      <Select label="Method" choices={METHODS} {...bind(form, 'method')} value={settings.method} />
      {METHOD_TRAITS[settings.method].blends && (
        <>
          <NumberField label="Blend" placeholder="Tuned" min={0} max={1} {...bind(form, 'blend')} />
          <p class="note">0 is QDA, and 1 is LDA.</p>
        </>
      )}
      <Select<string | number | undefined>
        label="Shrinkage"
        choices={SHRINKAGES}
        value={fixed ? 'fixed' : options.shrinkage}
        onChange={(choice) => change({ shrinkage: choice === 'fixed' ? amount : (choice as Options['shrinkage']) })}
      />
      {fixed && (
        <NumberField label="Amount" placeholder="0 to 1" min={0} max={1} {...bind(form, 'shrinkage')} value={fixed} />
      )}
      {result && !fixed && result.shrinkage > 0 && (
        <p class="note">The shrinkage in force is {formatBrief(result.shrinkage)}.</p>
      )}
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
      <Check label="Robust: set outliers aside" {...bindSwitch(form, 'robust')} />
      <Check label="Tune by nested validation" {...bindSwitch(form, 'tune')} />
      {(options.boxM || (result && 'absent' in result.tests.boxM)) && (
        <Check label="Box’s M, even if it needs much memory" {...bindSwitch(form, 'boxM')} />
      )}
    </>
  );
}
