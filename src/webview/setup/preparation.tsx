import type { JSX } from 'preact';
import type { Options, TransformName } from '../../contract/options';
import type { Guess } from '../../contract/reading-options';
import { Check, NumberField, Picker, Select, TextEntry, type SelectOption } from '../controls/fields';
import { Applied } from './applied';
import { columnNamed, unlessEmpty } from './changes';
import { bind, type FormProps } from './form';

const INCOMPLETE: SelectOption<Options['incomplete']>[] = [
  ['auto', 'Automatic'],
  ['drop', 'Fit without them'],
  ['fill', 'Fill in'],
];

const TRANSFORM_TITLES: Record<TransformName, string> = {
  log: 'Logarithm',
  clr: 'Centred log-ratio',
  snv: 'SNV',
  derivative: 'First derivative',
};

const GUESSES: Record<Guess, string> = {
  labels: 'Merge labels spelled alike',
  codes: 'Take far-out codes for missing',
  limits: 'Read “<0.1” as half the limit',
  summaries: 'Leave out Total and Mean rows',
};

const KEYS = ['missing', 'asTyped', 'incomplete', 'weights', 'transforms', 'top', 'pca'] as const;

export function isPrepared(options: Options): boolean {
  return KEYS.some((key) => options[key] !== undefined);
}

/** What is done to the rows before the fit. */
export function PreparationFields(form: FormProps): JSX.Element {
  const { options, settings, setup, result, change } = form;
  const { missing = [], asTyped = [] } = options;
  const { transforms } = settings;
  const counts = setup?.columns.filter(({ role, kind }) => role !== 'class' && kind === 'number') ?? [];
  const weights = counts.find(({ role }) => role === 'weight')?.name;
  const unused = (Object.keys(TRANSFORM_TITLES) as TransformName[]).filter((name) => !transforms.includes(name));
  return (
    <>
      <TextEntry
        label="Missing code"
        placeholder="Such as -999"
        onEnter={(code) => change({ missing: [...new Set([...missing, code])] })}
      />
      {missing.map((code, at) => (
        <Applied
          key={code}
          text={`“${code}” is missing`}
          onRemove={() => change({ missing: unlessEmpty(missing.toSpliced(at, 1)) })}
        />
      ))}
      {(Object.keys(GUESSES) as Guess[]).map((guess) => (
        <Check
          key={guess}
          label={GUESSES[guess]}
          value={!asTyped.includes(guess)}
          onChange={(on) =>
            change({ asTyped: unlessEmpty(on ? asTyped.filter((each) => each !== guess) : [...asTyped, guess]) })
          }
        />
      ))}
      <Select
        label="Incomplete rows"
        choices={INCOMPLETE}
        {...bind(form, 'incomplete')}
        value={options.incomplete ?? 'auto'}
      />
      <Picker<string | undefined>
        label="Frequency weights"
        fixed={[[undefined, weights && options.weights === undefined ? `Found: ${weights}` : 'None']]}
        choices={counts.map(({ name }) => [name, name])}
        value={columnNamed(options.weights, setup?.columns)}
        onChange={(name) => change({ weights: name })}
      />
      <Select<TransformName | undefined>
        label="Transform"
        value={undefined}
        choices={[[undefined, 'Add one…'], ...unused.map((name) => [name, TRANSFORM_TITLES[name]] as const)]}
        onChange={(name) => name && change({ transforms: [...transforms, name] })}
      />
      {transforms.map((name, at) => (
        <Applied
          key={at}
          text={`${at + 1}. ${TRANSFORM_TITLES[name]}`}
          onRemove={() => change({ transforms: unlessEmpty(transforms.toSpliced(at, 1)) })}
        />
      ))}
      {transforms.includes('derivative') && (
        <NumberField
          label="Window"
          placeholder={String(settings.window)}
          min={3}
          max={999}
          whole
          odd
          {...bind(form, 'window')}
        />
      )}
      <NumberField
        label="Top features by F"
        placeholder={result?.tuning ? 'Tuned' : 'All'}
        min={1}
        max={100_000}
        whole
        {...bind(form, 'top')}
      />
      <NumberField label="Principal components" placeholder="None" min={1} max={1000} whole {...bind(form, 'pca')} />
    </>
  );
}
