import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { METHOD_TRAITS } from '../../contract/methods';
import type { Options } from '../../contract/options';
import { NumberField, Select, type SelectOption } from '../controls/fields';
import { setCost } from './changes';
import { bind, useLast, type FormProps } from './form';

const PRIORS: SelectOption<'proportional' | 'equal' | 'given'>[] = [
  ['proportional', 'As in the data'],
  ['equal', 'Equal'],
  ['given', 'Given'],
];

const CALIBRATIONS: SelectOption<Options['calibrate']>[] = [
  [undefined, 'If rows are few'],
  [true, 'Always'],
  [false, 'Never'],
];

/** How the fitted model turns distances into a class. */
export function Decision(form: FormProps): JSX.Element {
  const { options, settings, setup, result, change } = form;
  const { hasPosteriors, usesAxes, shortName } = METHOD_TRAITS[settings.method];
  const given = Array.isArray(options.priors) ? options.priors : undefined;
  const lastGiven = useLast('priors', given);
  if (!hasPosteriors) return <p class="note">{shortName} has no priors, costs or threshold.</p>;
  const names = result?.classes.map(({ name }) => name) ?? options.classes ?? setup?.classNames ?? [];
  const inForce = names.map((name, index) => ({
    class: name,
    prior:
      lastGiven?.find((each) => each.class === name)?.prior ??
      Number((result?.classes[index].prior ?? 1 / names.length).toPrecision(3)),
  }));
  const axes = result?.eigenvalues.length;
  return (
    <>
      <Select<'proportional' | 'equal' | 'given'>
        label="Priors"
        choices={PRIORS}
        value={Array.isArray(settings.priors) ? 'given' : settings.priors}
        onChange={(choice) => change({ priors: choice === 'given' ? inForce : choice })}
      />
      {given?.map((each) => (
        <NumberField
          key={each.class}
          label={`Prior of ${each.class}`}
          placeholder="Above 0"
          min={1e-12}
          value={each.prior}
          onChange={(prior = each.prior) =>
            change({ priors: given.map((other) => (other === each ? { ...each, prior } : other)) })
          }
        />
      ))}
      {given && <p class="note">Priors are scaled to sum to 1.</p>}
      {usesAxes && (options.axes !== undefined || (axes ?? 0) > 1) && (
        <NumberField
          label="Axes used"
          placeholder={`All ${axes ?? ''}`}
          min={1}
          max={axes}
          whole
          {...bind(form, 'axes')}
        />
      )}
      {names.length === 2 && (
        <>
          <Select
            label="Positive class"
            choices={[[undefined, 'The rarer'], ...names.map((name) => [name, name] as const)]}
            {...bind(form, 'positive')}
          />
          <NumberField
            label="Log-odds above"
            placeholder={options.costs ? 'From the costs' : '0'}
            {...bind(form, 'threshold')}
          />
        </>
      )}
      {names.length > 1 && <Costs {...form} names={names} />}
      <Select label="Calibration" choices={CALIBRATIONS} {...bind(form, 'calibrate')} />
    </>
  );
}

/** One actual class at a time, which suits two classes and hundreds alike. */
function Costs({ options, settings: { costs }, change, names }: FormProps & { names: string[] }): JSX.Element {
  const [picked, setPicked] = useState(options.costs?.[0]?.actual);
  const actual = picked !== undefined && names.includes(picked) ? picked : undefined;
  return (
    <>
      <Select
        label="Error costs of"
        value={actual}
        choices={[[undefined, 'Choose a class…'], ...names.map((name) => [name, name] as const)]}
        onChange={setPicked}
      />
      {actual !== undefined &&
        names
          .filter((name) => name !== actual)
          .map((predicted) => (
            <NumberField
              key={`${actual} ${predicted}`}
              label={`Taken for ${predicted}`}
              placeholder="1"
              min={0}
              value={costs.find((each) => each.actual === actual && each.predicted === predicted)?.cost}
              onChange={(cost) => change(setCost(options, actual, predicted, cost))}
            />
          ))}
      {costs
        .filter((each) => each.actual !== actual)
        .map((each) => (
          <p key={`${each.actual} ${each.predicted}`} class="note">
            “{each.actual}” taken for “{each.predicted}” costs {each.cost}.
          </p>
        ))}
    </>
  );
}
