import { useState } from 'react';
import type { Destination } from '../../../shared/api/files.ts';
import { FIGURE_WORDS, FIGURES, type FigureRow, type PeriodFormat } from '../../../shared/api/overview.ts';
import { formatBytes, formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { useEngine } from '../../app/queries.ts';
import { SaveDialog } from '../../app/save-dialog.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

function FigureTable({ rows }: { rows: FigureRow[] }) {
  return (
    <div className="period-figures" role="group" aria-label="Figures" tabIndex={0}>
      <table aria-label="Figures by collection">
        <thead>
          <tr>
            <th>Collection</th>
            {FIGURES.map((figure) => (
              <th key={figure}>{FIGURE_WORDS[figure]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, figures }, at) => (
            <tr key={at}>
              <th scope="row">{name}</th>
              {FIGURES.map((figure) => (
                <td key={figure}>
                  {figure === 'bytes' ? formatBytes(figures.bytes) : figures[figure].toLocaleString('en')}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PeriodReportDialog({ collection, onClose }: { collection: string | null; onClose: () => void }) {
  const [year] = useState(() => new Date().getFullYear());
  const [days, setDays] = useState({ from: `${year}-01-01`, to: `${year}-12-31` });
  const [format, setFormat] = useState<PeriodFormat>();
  const period = { ...days, collection };
  // A date field is empty until all its parts are typed.
  const isTyped = days.from !== '' && days.to !== '';
  const { value, error, isCurrent } = useEngine('overview.period', period, { isWanted: isTyped });
  const isReady = isTyped && isCurrent && !error;

  if (format) {
    const save = async (destination: Destination) => {
      const { path, unnamed } = await api.call('overview.savePeriod', { ...period, format, destination });
      const note = ` It counts ${formatCount(unnamed, 'restricted site')} without name or address.`;
      return `Saved the report as ${path}.${unnamed > 0 ? note : ''}`;
    };
    const name = `${collection ?? 'Report'} ${days.from} to ${days.to}`;
    return <SaveDialog title="Save the report" name={name} save={save} onClose={() => setFormat(undefined)} />;
  }

  const dayField = (end: 'from' | 'to', label: string) => (
    <label className="field">
      {label}
      <input
        type="date"
        max="9999-12-31"
        value={days[end]}
        onChange={({ target }) => setDays({ ...days, [end]: target.value })}
      />
    </label>
  );
  return (
    <Dialog title={collection ? `Report on ${collection}` : 'Report for a period'} isWide onClose={onClose}>
      <div className="row period-days">
        {dayField('from', 'First day')}
        {dayField('to', 'Last day')}
        {[year - 1, year].map((whole) => (
          <Button key={whole} onPress={() => setDays({ from: `${whole}-01-01`, to: `${whole}-12-31` })}>
            All of {whole}
          </Button>
        ))}
      </div>
      {error && <Message kind="problem">{error}</Message>}
      {value && isTyped && !error && (
        <FigureTable
          rows={collection ? value.collections : [...value.collections, { name: 'Total', figures: value.total }]}
        />
      )}
      <p className="muted">
        These are the captures that began in the period, as they stand today. A site in several collections counts once
        in the total. The saved report also lists each site and capture.
      </p>
      <footer>
        <Button onPress={onClose}>Close</Button>
        <Button isDisabled={!isReady} onPress={() => setFormat('html')}>
          Save as a page…
        </Button>
        <Button isPrimary isDisabled={!isReady} onPress={() => setFormat('xlsx')}>
          Save as a workbook…
        </Button>
      </footer>
    </Dialog>
  );
}
