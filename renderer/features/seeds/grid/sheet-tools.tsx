import { CheckCheck, Columns3, PencilLine, Redo2, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '../../../../shared/quantities.ts';
import { siteStatus } from '../../../../shared/api/sites.ts';
import { SITE_STATUS_WORDS, statusOf } from '../../../../shared/sheet/status.ts';
import { useScreenCommands } from '../../../app/screen-commands.ts';
import { undoKeys, useKeys } from '../../../app/use-keys.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import type { View } from './arrange.ts';
import { BulkEdit } from './bulk-edit.tsx';
import { ColumnsDialog } from './columns-dialog.tsx';
import { canReview, markReviewed } from './edits.ts';
import { redo, undo } from './history.ts';
import { useRows } from './rows.ts';
import type { SeedSheet } from './use-seed-sheet.tsx';

function describeCount({ all, selected, model: { rowCount } }: SeedSheet): string {
  const total = formatCount(all.length, 'seed');
  const shown = rowCount === all.length ? total : `${rowCount.toLocaleString('en')} of ${total}`;
  return selected.length > 0 ? `${shown} (${formatCount(selected.length, 'row')} selected)` : shown;
}

export function SheetTools({ sheet }: { sheet: SeedSheet }) {
  const { model, view, selected, changeView } = sheet;
  const canUndo = useRows(({ done }) => done.length > 0);
  const canRedo = useRows(({ undone }) => undone.length > 0);
  const [isEditing, setEditing] = useState(false);
  const [isChoosing, setChoosing] = useState(false);
  useScreenCommands({ chooseColumns: () => setChoosing(true) });
  useKeys(undoKeys(undo, redo));
  const isNone = selected.length === 0;
  const reviewable = selected.filter(canReview);
  const isReviewed = reviewable.length > 0 && reviewable.every((seed) => statusOf(seed) === 'reviewed');

  return (
    <div className="toolbar sheet-tools">
      <input
        type="search"
        aria-label="Filter the seeds"
        placeholder="Filter"
        value={view.words}
        onChange={(event) => changeView({ words: event.target.value })}
      />
      <select
        aria-label="Show by status"
        value={view.status}
        onChange={(event) => changeView({ status: event.target.value as View['status'] })}
      >
        <option value="all">Any status</option>
        <option value="surveyTrouble">Survey had trouble</option>
        <option value="trouble">Capture had trouble</option>
        <option value="passedOver">Passed over</option>
        {siteStatus.options.map((status) => (
          <option key={status} value={status}>
            {SITE_STATUS_WORDS[status]}
          </option>
        ))}
      </select>
      <output className="muted spacer clip">{describeCount(sheet)}</output>
      <IconButton icon={Undo2} label="Undo" isDisabled={!canUndo} onPress={undo} />
      <IconButton icon={Redo2} label="Redo" isDisabled={!canRedo} onPress={redo} />
      <IconButton icon={PencilLine} label="Edit rows together" isDisabled={isNone} onPress={() => setEditing(true)} />
      <IconButton icon={Trash2} label="Remove rows" isDisabled={isNone} onPress={model.removeRows} />
      <IconButton icon={Columns3} label="Choose columns" onPress={() => setChoosing(true)} />
      <Button isDisabled={isNone} onPress={model.fillDown}>
        Fill down
      </Button>
      <Button
        icon={CheckCheck}
        isDisabled={reviewable.length === 0}
        onPress={() => markReviewed(reviewable, !isReviewed)}
      >
        {isReviewed ? 'Mark not reviewed' : 'Mark reviewed'}
      </Button>
      {isChoosing && <ColumnsDialog sheet={sheet} onClose={() => setChoosing(false)} />}
      {isEditing && <BulkEdit sheet={sheet} onClose={() => setEditing(false)} />}
    </div>
  );
}
