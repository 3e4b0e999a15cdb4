import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { COLUMN_WIDTHS } from '../../../ui/sheet/model.ts';
import { PresetField } from '../../archives/preset-field.tsx';
import { ADDRESS_KEY } from './columns.tsx';
import { useRows } from './rows.ts';
import { resetColumns, resizeColumn, showColumn } from './use-columns.ts';
import type { SeedSheet } from './use-seed-sheet.tsx';

/** Every choice takes effect at once. */
export function ColumnsDialog({ sheet: { offered, columns }, onClose }: { sheet: SeedSheet; onClose: () => void }) {
  const preset = useRows((state) => state.preset);
  return (
    <Dialog title="Columns" isWide isDismissable onClose={onClose}>
      <PresetField
        value={preset}
        onChange={(chosen) => {
          useRows.setState({ preset: chosen });
          attempt(api.call('sheet.setPreset', chosen));
        }}
      />
      <ul className="column-choices" aria-label="Columns to show">
        {offered.map((column) => (
          <li key={column.key} className="row">
            <label className="check spacer clip">
              <input
                type="checkbox"
                checked={columns.includes(column)}
                disabled={column.key === ADDRESS_KEY}
                onChange={({ target }) => showColumn(column.key, target.checked)}
              />
              <span className="clip">{column.heading}</span>
            </label>
            <input
              type="range"
              aria-label={`Width of ${column.heading}`}
              {...COLUMN_WIDTHS}
              step={4}
              value={column.width}
              onChange={({ target }) => resizeColumn(column.key, target.valueAsNumber)}
            />
          </li>
        ))}
      </ul>
      <footer className="row">
        <span className="muted spacer">A hidden column keeps its values, and is exported.</span>
        <Button onPress={resetColumns}>Reset</Button>
        <Button isPrimary onPress={onClose}>
          Done
        </Button>
      </footer>
    </Dialog>
  );
}
