import type { JSX } from 'preact';
import type { Options } from '../../contract/options';
import { Check, NumberField, Picker, Select, type SelectOption } from '../controls/fields';
import { SCORE_KINDS } from '../figures/gallery';
import { FileField } from './applied';
import { columnNamed } from './changes';
import { bind, bindSwitch, type FormProps } from './form';

const SCHEMES: SelectOption<Options['validation']>[] = [
  ['auto', 'Automatic'],
  ['loo', 'Leave-one-out'],
  ['kfold', 'k-fold'],
  ['blocks', 'Contiguous blocks'],
  ['none', 'None'],
];

/** How the model is validated, and the other resampling. */
export function ValidationFields(form: FormProps): JSX.Element {
  const { options, settings, setup, result, status, change } = form;
  const columns = setup?.columns.filter(({ role }) => role !== 'class') ?? [];
  const found = options.group === undefined ? setup?.replicates?.column : undefined;
  const scheme = settings.validation === 'auto' ? result?.validation?.method : settings.validation;
  const isSeeded =
    scheme === 'kfold' || settings.permutations > 0 || settings.bootstrap > 0 || settings.robust || !!result?.tuning;
  // Folds and repeats belong to a scheme, so setting one also settles an automatic scheme.
  const ofScheme = (key: 'folds' | 'repeats'): ReturnType<typeof bind<'folds'>> => ({
    value: options[key],
    onChange: (value) => change({ [key]: value, validation: scheme }),
  });
  return (
    <>
      <Select label="Scheme" choices={SCHEMES} {...bind(form, 'validation')} value={settings.validation} />
      {(scheme === 'kfold' || scheme === 'blocks') && (
        <NumberField
          label="Folds"
          placeholder={String(settings.folds)}
          min={2}
          max={100}
          whole
          {...ofScheme('folds')}
        />
      )}
      {scheme === 'kfold' && (
        <NumberField label="Repeats" placeholder="1" min={1} max={100} whole {...ofScheme('repeats')} />
      )}
      <Picker<string | undefined>
        label="Group column"
        fixed={[[undefined, found ? `Found: ${found}` : 'None']]}
        choices={columns.map(({ name }) => [name, name])}
        value={columnNamed(options.group, setup?.columns)}
        onChange={(name) => change({ group: name })}
      />
      {(found !== undefined || options.group !== undefined || settings.byRow) && (
        <Check label="Hold rows out singly all the same" {...bindSwitch(form, 'byRow')} />
      )}
      {settings.validation !== 'none' && (
        <Select label="Plots show" choices={[[undefined, 'Automatic'], ...SCORE_KINDS]} {...bind(form, 'scores')} />
      )}
      <NumberField
        label="Permutations"
        placeholder="No test"
        min={0}
        max={100_000}
        whole
        {...bind(form, 'permutations')}
      />
      <NumberField
        label="Bootstrap"
        placeholder="No intervals"
        min={0}
        max={10_000}
        whole
        {...bind(form, 'bootstrap')}
      />
      {isSeeded && (
        <NumberField
          label="Seed"
          placeholder={String(settings.seed)}
          min={0}
          max={2 ** 31}
          whole
          {...bind(form, 'seed')}
        />
      )}
      <FileField label="Test file" file={status.testFile} choose="chooseTestFile" clear="clearTestFile" />
      {status.testFile !== null && (
        <FileField
          label="Its labels file"
          file={status.testLabelsFile}
          choose="chooseTestLabels"
          clear="clearTestLabels"
        />
      )}
      <Check label="Compare all methods" {...bindSwitch(form, 'compare')} />
    </>
  );
}
