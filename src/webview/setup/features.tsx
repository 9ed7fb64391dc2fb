import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { featureTest, isUnassigned, switchFeatures } from './changes';
import { CheckList } from './check-list';
import type { FormProps } from './form';

export function Features({ options, setup, change }: FormProps): JSX.Element {
  const columns = setup?.columns ?? [];
  const items = useMemo(() => {
    const wanted = featureTest(options, columns);
    return columns
      .filter(isUnassigned)
      .map((column) => ({
        name: column.name,
        on: wanted(column),
        detail: column.role === 'feature' ? (column.kind === 'text' ? 'dummy-coded' : undefined) : column.reason,
        onlyByHand: column.kind !== 'number' || column.role === 'id',
      }))
      .sort((first, second) => Number(first.onlyByHand) - Number(second.onlyByHand));
  }, [options, setup]);
  return (
    <CheckList
      noun="columns"
      items={items}
      onSwitch={(names, on) => change(switchFeatures(options, columns, names, on))}
      onOnly={(features) => change({ features, ignore: undefined, include: undefined })}
    />
  );
}
