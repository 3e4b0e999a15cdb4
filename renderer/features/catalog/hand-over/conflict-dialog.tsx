import { useState } from 'react';
import type { Conflict, Resolution } from '../../../../shared/api/hand-over.ts';
import type { Template } from '../../../../shared/metadata/template.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { registerEdit } from '../undo.ts';
import { fieldLabel, listed } from '../words.ts';
import { useConflicts } from './open.ts';

const AT_A_TIME = 50;

interface ChoiceProps {
  conflict: Conflict;
  template: Template;
  keep: Resolution | undefined;
  onChoose: (keep: Resolution) => void;
}

function Choice({ conflict: { field, number, title, base, mine, theirs }, template, keep, onChoose }: ChoiceProps) {
  const canKeepBoth = !field.element.startsWith('admin.') && mine.length > 0 && theirs.length > 0;
  const options: [Resolution, string, string][] = [
    ['mine', 'Mine', listed(mine)],
    ['theirs', `Theirs (${field.entries.at(-1)?.author})`, listed(theirs)],
    ['both', 'Both', ''],
  ];
  return (
    <fieldset className="conflict">
      <legend>
        <strong>{fieldLabel(template, field.element)}</strong> of no. {number}, {title}
      </legend>
      <p className="muted">It was: {listed(base)}</p>
      {options.slice(0, canKeepBoth ? 3 : 2).map(([option, whose, text]) => (
        <label key={option}>
          <input
            type="radio"
            checked={keep === option}
            name={field.entries.at(-1)?.id}
            onChange={() => onChoose(option)}
          />
          <span className="muted">{whose}</span> <span>{text}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function ConflictDialog({ template }: { template: Template }) {
  const all = useConflicts((state) => state.conflicts);
  const [choices, setChoices] = useState(new Map<Conflict, Resolution>());
  if (all.length === 0) return null;
  const chooseAll = (keep: Resolution) => setChoices(new Map(all.map((conflict) => [conflict, keep])));
  const leave = (conflicts: Conflict[]) => {
    useConflicts.setState({ conflicts });
    setChoices(new Map());
  };

  async function merge() {
    const merged = await api.call(
      'handOver.resolve',
      Array.from(choices, ([{ field }, keep]) => ({ field, keep })),
    );
    registerEdit(merged, `${formatCount(choices.size, 'conflict')} settled.`);
    leave(all.filter((conflict) => !choices.has(conflict)));
  }

  return (
    <Dialog
      title={`${formatCount(all.length, 'change needs', 'changes need')} your choice`}
      isWide
      onClose={() => leave([])}
    >
      <p>The rest is merged. If you decide later, your values stay, and opening the file again asks again.</p>
      <div className="scroll-box conflicts">
        {all.slice(0, AT_A_TIME).map((conflict, at) => (
          <Choice
            key={at}
            conflict={conflict}
            template={template}
            keep={choices.get(conflict)}
            onChoose={(keep) => setChoices(new Map(choices).set(conflict, keep))}
          />
        ))}
      </div>
      <footer>
        {all.length > 1 && <Button onPress={() => chooseAll('mine')}>All mine</Button>}
        {all.length > 1 && <Button onPress={() => chooseAll('theirs')}>All theirs</Button>}
        <span className="spacer" />
        <Button onPress={() => leave([])}>Decide later</Button>
        <Button isPrimary isDisabled={choices.size === 0} onPress={() => attempt(merge())}>
          Merge
        </Button>
      </footer>
    </Dialog>
  );
}
