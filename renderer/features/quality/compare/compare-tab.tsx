import { GitCompareArrows } from 'lucide-react';
import { useState } from 'react';
import { useEngine } from '../../../app/queries.ts';
import { useScreenCommands } from '../../../app/screen-commands.ts';
import { useApp } from '../../../app/store.ts';
import { Button } from '../../../ui/button.tsx';
import { EmptyState, Message } from '../../../ui/feedback.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { Comparison } from './comparison.tsx';

export function CompareTab({ capture, seeds }: { capture: string; seeds: string[] | undefined }) {
  const [chosen, setChosen] = useState<string>();
  const { value: captures, error } = useEngine('compare.captures', { id: capture, seeds });
  useScreenCommands({ saveChanges: captures && captures.length < 2 ? false : undefined });
  if (error) return <Message kind="problem">{error}</Message>;
  if (!captures) return null;

  const own = captures.find(({ id }) => id === capture);
  const others = captures.filter((other) => other !== own);
  const other =
    others.find(({ id }) => id === chosen) ?? others.find(({ time }) => time < (own?.time ?? 0)) ?? others.at(-1);
  if (!own || !other) {
    return (
      <EmptyState icon={GitCompareArrows} title="Nothing to compare with">
        <p>Capture the same seed twice, and see here which pages are new, changed or gone.</p>
        <Button onPress={() => useApp.setState({ screen: 'seeds' })}>Go to Seeds</Button>
      </EmptyState>
    );
  }

  const [earlier, later] = other.time < own.time ? [other.id, own.id] : [own.id, other.id];
  return (
    <Comparison crawls={{ earlier, later, seeds }}>
      <label className="check">
        Compare with
        <select value={other.id} onChange={({ target }) => setChosen(target.value)}>
          {others.map(({ id, time }) => (
            <option key={id} value={id}>
              {formatMoment(time)} ({time < own.time ? 'earlier' : 'later'})
            </option>
          ))}
        </select>
      </label>
    </Comparison>
  );
}
