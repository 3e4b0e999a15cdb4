import { type FormEvent, useState } from 'react';
import type { Assessment, Finding } from '../../../../shared/api/quality.ts';
import { type SignOff, type Verdict, verdict } from '../../../../shared/api/sign-off.ts';
import { grouped } from '../../../../shared/grouped.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { notify } from '../../../app/notices.tsx';
import { useEngine } from '../../../app/queries.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { NameField } from '../../../ui/name-field.tsx';
import { closeReplay, describeCaptures, WHAT_WITHDRAWING_DOES } from '../../withdrawal/actions.ts';
import { change } from '../use-assessment.ts';
import { PageNotes } from './page-notes.tsx';
import { type VerdictRow, VerdictTable } from './verdict-table.tsx';

interface Props {
  capture: string;
  assessment: Assessment;
  seeds: string[];
  /** The sign-offs that these seeds have. */
  given: SignOff[];
  onClose: () => void;
}

/** Suggestions come in this order, the worst first. */
const SUGGESTIONS = ['rejected', undefined, 'gaps', 'accepted'] as const;

/** Only a person can tell a new design from a lost site, so nothing is suggested for a site that has changed much. */
function suggestedFor(findings: Finding[]): Verdict | undefined {
  if (findings.some(({ kind }) => kind === 'seed')) return 'rejected';
  if (findings.some(({ kind, isKnown }) => kind === 'changed' && !isKnown)) return undefined;
  return findings.some(({ severity }) => severity !== 'note') ? 'gaps' : 'accepted';
}

/** The worst first. Among many seeds, one that has been signed off stays so, unless its capture has changed since. */
function rowsOf(seeds: string[], { findings: all, signOffs }: Assessment): VerdictRow[] {
  const bySeed = grouped(all, ({ seed }) => seed);
  const rows = seeds.map((seed) => {
    const findings = bySeed.get(seed) ?? [];
    const given = signOffs.find((signOff) => signOff.seed === seed);
    const again = seeds.length === 1 || given?.changedAt ? given?.verdict : undefined;
    return { seed, findings, given, chosen: given ? again : suggestedFor(findings) };
  });
  const rank = ({ findings }: VerdictRow) => SUGGESTIONS.indexOf(suggestedFor(findings));
  return rows.sort((one, other) => rank(one) - rank(other));
}

/** Gives seeds the sign-offs that they had before. */
async function signAsBefore(capture: string, rows: VerdictRow[]): Promise<void> {
  for (const { seed, given } of rows) {
    const judgement = given ? { verdict: given.verdict, name: given.name, note: given.note } : null;
    await api.call('quality.signOff', { capture, seeds: [seed], judgement });
  }
  closeReplay();
}

export function SignOffDialog({ capture, assessment, seeds, given, onClose }: Props) {
  const [rows, setRows] = useState(() => rowsOf(seeds, assessment));
  const person = useEngine('operator.name').value;
  const [typedName, setName] = useState<string>();
  const name = typedName ?? (person?.isChosen ? person.name : '');
  const [note, setNote] = useState((seeds.length === 1 && given[0]?.note) || '');

  const rejected = rows.filter((row) => row.chosen === 'rejected' && row.given?.verdict !== 'rejected');

  async function sign() {
    for (const option of verdict.options) {
      const these = rows.filter(({ chosen }) => chosen === option).map(({ seed }) => seed);
      const judgement = { verdict: option, name, note };
      if (these.length > 0) await api.call('quality.signOff', { capture, seeds: these, judgement });
    }
    if (rejected.length === 0) return;
    closeReplay();
    const message = `${describeCaptures(rejected.map(({ seed }) => seed))} rejected, and in the trash.`;
    notify({ message, isProblem: false, undo: () => signAsBefore(capture, rejected) });
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    change(sign());
    onClose();
  }

  function takeBack() {
    const taken = api.call('quality.signOff', { capture, seeds: given.map(({ seed }) => seed), judgement: null });
    change(taken.then(closeReplay));
    onClose();
  }

  return (
    <Dialog title={`Sign off ${formatCount(seeds.length, 'seed')}`} isWide onClose={onClose}>
      <form onSubmit={submit}>
        {assessment.checked < assessment.pages && (
          <Message kind="warning">Replay has not been checked for every page.</Message>
        )}
        {rows.some(({ findings }) => suggestedFor(findings) === undefined) && (
          <Message kind="warning">
            No verdict is suggested for a site that differs greatly from its last kept capture. Look at it first.
          </Message>
        )}
        <p className="muted">Each seed gets its own verdict, and its findings are kept with it.</p>
        <VerdictTable rows={rows} onChange={setRows} />
        <PageNotes notes={assessment.notes.filter((page) => page.seeds.some((seed) => seeds.includes(seed)))} />
        {rejected.length > 0 && (
          <Message kind="warning">
            A rejected capture moves to the trash. {WHAT_WITHDRAWING_DOES} You can undo this.
          </Message>
        )}
        <NameField label="Your name" value={name} onChange={setName} />
        <label className="field">
          Note
          <textarea rows={2} maxLength={10_000} value={note} onChange={({ target }) => setNote(target.value)} />
        </label>
        <footer>
          {given.length > 0 && <Button onPress={takeBack}>Take back {formatCount(given.length, 'sign-off')}</Button>}
          <div className="spacer" />
          <Button onPress={onClose}>Cancel</Button>
          <Button isPrimary type="submit" isDisabled={rows.every(({ chosen }) => !chosen)}>
            Sign off
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
