import './publish.css';
import { Eye, Globe } from 'lucide-react';
import { useState } from 'react';
import type { Output } from '../../../../shared/api/contract.ts';
import { describeExport } from '../../../../shared/api/exports.ts';
import type { PublishedPart, SweptRecord } from '../../../../shared/api/publishing.ts';
import { messageOf } from '../../../../shared/problem.ts';
import { api } from '../../../app/api.ts';
import { FolderChooser, useDefaultFolder } from '../../../app/folder-chooser.tsx';
import { attempt } from '../../../app/notices.tsx';
import { useEngine } from '../../../app/queries.ts';
import { useApp } from '../../../app/store.ts';
import { Button } from '../../../ui/button.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { reload } from '../../../ui/queries.ts';
import { AccessAddress } from './access-address.tsx';
import { SweepList } from './sweep-list.tsx';

function PartFields({ part, onChange }: { part: PublishedPart; onChange: (part: PublishedPart) => void }) {
  const known = useEngine('exports.options').value?.collections ?? [];
  const { collections, isAcceptedOnly } = part;
  const toggle = (name: string) => {
    const others = collections?.filter((one) => one !== name) ?? [];
    onChange({ ...part, collections: collections?.includes(name) ? others : [...others, name] });
  };
  const box = (label: string, isChecked: boolean, change: () => void) => (
    <label key={label} className="check">
      <input type="checkbox" checked={isChecked} onChange={change} />
      {label}
    </label>
  );
  return (
    <>
      <fieldset className="published-part" aria-label="Collections to publish">
        {box('All that is open', !collections, () => onChange({ ...part, collections: collections ? undefined : [] }))}
        {[...new Set([...known, ...(collections ?? [])])].map((name) =>
          box(name, collections?.includes(name) ?? false, () => toggle(name)),
        )}
      </fieldset>
      {box('Only captures that have been accepted', isAcceptedOnly, () =>
        onChange({ ...part, isAcceptedOnly: !isAcceptedOnly }),
      )}
    </>
  );
}

function Publisher({ last, usualFolder }: { last: Output<'publishing.last'>; usualFolder: string }) {
  const [part, setPart] = useState<PublishedPart>(last ?? { isAcceptedOnly: false });
  const [folder, setFolder] = useState(last?.folder ?? usualFolder);
  const [swept, setSwept] = useState<SweptRecord[]>();
  const [isBusy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<{ message: string; isProblem: boolean }>();
  const keeper = useEngine('institution.get').value;

  async function run(work: () => Promise<void>): Promise<void> {
    setBusy(true);
    setOutcome(undefined);
    await work().catch((error: unknown) => setOutcome({ message: messageOf(error), isProblem: true }));
    setBusy(false);
  }

  const needsDecision = swept !== undefined && swept.length > 0 && outcome?.isProblem !== false;

  /** A press sweeps and stops if that finds anything, unless it answers what the last sweep found. */
  async function publish(): Promise<void> {
    if (!needsDecision) {
      const found = await api.call('publishing.sweep', part);
      setSwept(found);
      if (found.length > 0) return;
    }
    const summary = await api.call('publishing.publish', { ...part, folder });
    setOutcome({ message: describeExport(summary), isProblem: false });
    reload('publishing.last');
  }

  function choose(next: PublishedPart): void {
    setPart(next);
    setSwept(undefined);
  }

  return (
    <section className="card" aria-label="Publish">
      <h3>What to publish</h3>
      <fieldset className="publish-fields" disabled={isBusy}>
        <PartFields part={part} onChange={choose} />
        <details>
          <summary>Folder: {folder}</summary>
          <FolderChooser
            label="A new folder, or the one that you published to before"
            path={folder}
            onChange={setFolder}
          />
        </details>
      </fieldset>
      <Message kind="warning">
        Put the folder under a host name of its own, with HTTPS, such as webarchive.example.edu. Scripts of captured
        pages run there, and under your library’s own name they could act as your library.
      </Message>
      {keeper && !keeper.email && (
        <p className="muted">
          The site has no e-mail address for takedown requests yet. Give one under Seeds, More, Who keeps this archive.
        </p>
      )}
      {swept && <SweepList swept={swept} />}
      {outcome?.isProblem && <Message kind="problem">{outcome.message}</Message>}
      {outcome?.isProblem === false && <p role="status">{outcome.message}</p>}
      <div className="row">
        <Button
          isPrimary
          icon={Globe}
          isDisabled={isBusy || part.collections?.length === 0 || !folder.trim()}
          onPress={() => void run(publish)}
        >
          {needsDecision ? 'Publish the rest' : last ? 'Publish again' : 'Publish'}
        </Button>
        <Button icon={Eye} isDisabled={!last || isBusy} onPress={() => attempt(api.call('publishing.preview'))}>
          Preview
        </Button>
        {last && <span className="muted">Last published {formatMoment(last.at)}</span>}
      </div>
    </section>
  );
}

export function PublishSection() {
  const { value: last, error } = useEngine('publishing.last');
  const name = useApp((state) => state.archive?.name.replace(/[<>:"/\\|?*]/g, '-'));
  const parent = useDefaultFolder();
  if (error) return <Message kind="problem">{error}</Message>;
  const separator = parent?.includes('\\') ? '\\' : '/';
  return (
    <>
      {last !== undefined && parent && <Publisher last={last} usualFolder={`${parent}${separator}${name} site`} />}
      <AccessAddress />
    </>
  );
}
