import '../../../ui/listing.css';
import './import.css';
import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { describeImport, type ImportSummary } from '../../../../shared/api/imports.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { goTo } from '../../../app/navigation.ts';
import { attempt } from '../../../app/notices.tsx';
import { useApp } from '../../../app/store.ts';
import { useFileDrop } from '../../../app/use-file-drop.ts';
import { Button } from '../../../ui/button.tsx';
import { EmptyState } from '../../../ui/feedback.tsx';
import { ImportedSeeds } from '../../seeds/imported-seeds.tsx';
import { importFiles, useLastImport } from './importing.ts';

function latestImport(): string | null {
  return useApp.getState().crawls.find(({ kind }) => kind === 'import')?.id ?? null;
}

function Outcome({ names, summary }: { names: string[]; summary: ImportSummary }) {
  const { findings, pages, objects, warnings, errors } = summary;
  return (
    <section className="card" aria-label="Last import">
      <div className="row">
        <h3 className="clip spacer">{names.length === 1 ? names[0] : formatCount(names.length, 'file')}</h3>
        {objects > 0 && <Button onPress={() => useApp.setState({ screen: 'catalog' })}>Go to Catalog</Button>}
        {pages > 0 && <Button onPress={() => goTo({ capture: latestImport() })}>Show the pages</Button>}
      </div>
      <p role="status">{describeImport(summary)}</p>
      {findings.length > 0 && (
        <table className="listing" aria-label="Warnings and errors">
          <thead>
            <tr>
              <th style={{ width: 96 }}>Record</th>
              <th style={{ width: '24%' }}>File</th>
              <th style={{ width: 110 }}>At byte</th>
              <th>What is wrong</th>
            </tr>
          </thead>
          <tbody>
            {findings.map(({ kind, file, offset, message }) => (
              <tr key={`${file} ${offset} ${message}`}>
                <td className={kind === 'error' ? 'danger' : undefined}>{kind === 'error' ? 'Left out' : 'Went in'}</td>
                <td>{file}</td>
                <td>{offset?.toLocaleString('en')}</td>
                <td>{message}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {warnings + errors > findings.length && (
        <p className="muted">And {(warnings + errors - findings.length).toLocaleString('en')} more.</p>
      )}
    </section>
  );
}

export function ImportSection() {
  const { archive, names, summary } = useLastImport();
  const isOfThisArchive = useApp((state) => state.archive?.path === archive);
  const [isBusy, setBusy] = useState(false);
  const take = (files: File[]) => {
    setBusy(true);
    attempt(importFiles(files).finally(() => setBusy(false)));
  };
  const { isOver, handlers } = useFileDrop(take);

  return (
    <>
      <div className={isOver ? 'import-drop over' : 'import-drop'} {...handlers}>
        <EmptyState icon={FileUp} title="Drop WARC, ARC or WACZ files here">
          <p>
            Their pages can be replayed, searched and catalogued like your own. Any other file gets a catalog record.
          </p>
          <FileTrigger allowsMultiple onSelect={(files) => files?.length && take([...files])}>
            <Button isPrimary isDisabled={isBusy}>
              {isBusy ? 'Importing…' : 'Choose files…'}
            </Button>
          </FileTrigger>
        </EmptyState>
      </div>
      <ImportedSeeds />
      {summary && isOfThisArchive && <Outcome names={names} summary={summary} />}
    </>
  );
}
