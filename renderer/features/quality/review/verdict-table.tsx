import type { Finding } from '../../../../shared/api/quality.ts';
import { type SignOff, VERDICT_WORDS, type Verdict, verdict } from '../../../../shared/api/sign-off.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { useSiteNames } from '../../../app/scope.ts';

const CHOICES: Record<Verdict, string> = { accepted: 'Accept', gaps: 'Accept with known gaps', rejected: 'Reject' };

export interface VerdictRow {
  seed: string;
  /** The worst first. */
  findings: Finding[];
  given: SignOff | undefined;
  /** Nothing leaves the seed as it is. */
  chosen: Verdict | undefined;
}

function VerdictOptions() {
  return verdict.options.map((option) => (
    <option key={option} value={option}>
      {CHOICES[option]}
    </option>
  ));
}

export function VerdictTable({ rows, onChange }: { rows: VerdictRow[]; onChange: (rows: VerdictRow[]) => void }) {
  const nameOf = useSiteNames();
  const choose = (value: string, which: VerdictRow[]) =>
    onChange(rows.map((row) => (which.includes(row) ? { ...row, chosen: verdict.safeParse(value).data } : row)));

  return (
    <div className="scroll-box verdicts">
      <table aria-label="Verdicts">
        <thead>
          <tr>
            <th>Site</th>
            <th>Findings</th>
            <th>
              {rows.length === 1 ? (
                'Verdict'
              ) : (
                <select aria-label="One verdict for all" value="" onChange={({ target }) => choose(target.value, rows)}>
                  <option value="" hidden>
                    Set all to…
                  </option>
                  <VerdictOptions />
                </select>
              )}
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const { seed, findings, given, chosen } = row;
            const titles = findings.map(({ title }) => title);
            return (
              <tr key={seed}>
                <td className="clip" title={seed}>
                  {nameOf(seed)}
                </td>
                <td className="clip" title={titles.join('\n')}>
                  {titles.length > 1 && <strong>{titles.length}: </strong>}
                  {titles.join('; ') || <span className="muted">None</span>}
                </td>
                <td>
                  <select
                    aria-label={`Verdict on ${readableUrl(seed)}`}
                    value={chosen ?? ''}
                    onChange={({ target }) => choose(target.value, [row])}
                  >
                    <VerdictOptions />
                    <option value="">
                      {given ? `Stays ${VERDICT_WORDS[given.verdict].toLowerCase()}` : 'Decide later'}
                    </option>
                  </select>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
