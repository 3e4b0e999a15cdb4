import type { SeedGroup } from '../../../../shared/api/reports.ts';
import { describeKept, remarksOn } from '../../../../shared/report/remarks.ts';
import { DIVISIONS } from '../../../../shared/report/words.ts';
import { showCaptureView } from '../../../app/navigation.ts';
import { Figure } from './drill.tsx';

export function SeedRemarks({ seed }: { seed: SeedGroup }) {
  return (
    <div className="remarks">
      {seed.kept && <span className="muted">{describeKept(seed.kept)}</span>}
      {remarksOn(seed).map(({ text, selection }) =>
        selection ? (
          <Figure key={text} title={`${DIVISIONS.seeds.name(seed.key)}: ${text}`} selection={selection}>
            {text}
          </Figure>
        ) : (
          // What was never asked for has no line in the log. The findings list it, with Go deeper.
          <button key={text} type="button" className="figure" onClick={() => showCaptureView('findings')}>
            {text}
          </button>
        ),
      )}
    </div>
  );
}
