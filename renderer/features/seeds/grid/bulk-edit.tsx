import { useId, useState } from 'react';
import { messageOf } from '../../../../shared/problem.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { blankRow } from '../../../../shared/sheet/fields.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { rangeOf, writesFor } from '../../../ui/sheet/selection.ts';
import type { SeedSheet } from './use-seed-sheet.tsx';

export function BulkEdit({ sheet: { model, columns, selected }, onClose }: { sheet: SeedSheet; onClose: () => void }) {
  const choicesId = useId();
  const anchor = model.selection?.anchor.column ?? 0;
  const [at, setAt] = useState(columns[anchor]?.field ? anchor : columns.findIndex(({ field }) => field));
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();

  function apply() {
    try {
      // One message here serves better than the same one for every row.
      columns[at]?.field?.write(blankRow(''), text.trim());
    } catch (error) {
      return setProblem(messageOf(error));
    }
    if (model.selection) model.write(writesFor({ ...rangeOf(model.selection), left: at, right: at }, () => text));
    onClose();
  }

  return (
    <Dialog title={`Edit ${formatCount(selected.length, 'row')}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          apply();
        }}
      >
        <label className="field">
          Column
          <select value={at} onChange={(event) => setAt(Number(event.target.value))}>
            {columns.map(
              ({ heading, field }, index) =>
                field && (
                  <option key={index} value={index}>
                    {heading}
                  </option>
                ),
            )}
          </select>
        </label>
        <label className="field">
          New value
          <input
            autoFocus
            list={choicesId}
            placeholder="Leave this empty to clear the cells"
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <datalist id={choicesId}>
          {columns[at]?.choices?.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
        {problem && <Message kind="problem">{problem}</Message>}
        <footer>
          <Button onPress={onClose}>Cancel</Button>
          <Button isPrimary type="submit">
            Apply
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
