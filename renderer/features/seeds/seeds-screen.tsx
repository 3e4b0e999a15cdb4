import './seeds.css';
import { SearchX, Sprout } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import { attempt } from '../../app/notices.tsx';
import { useApp } from '../../app/store.ts';
import { useFileDrop } from '../../app/use-file-drop.ts';
import { EmptyState } from '../../ui/feedback.tsx';
import { Sheet } from '../../ui/sheet/sheet.tsx';
import { AddSeeds } from './add-seeds.tsx';
import { FileButtons } from './files/file-buttons.tsx';
import { ImportDialog } from './files/import-dialog.tsx';
import { type PickedFile, readPicked } from './files/transfer.ts';
import { Refusals } from './grid/refusals.tsx';
import { useRows } from './grid/rows.ts';
import { SheetTools } from './grid/sheet-tools.tsx';
import { useSeedSheet } from './grid/use-seed-sheet.tsx';
import { ImportedSeeds } from './imported-seeds.tsx';

interface Props {
  /** Renders the toolbar's buttons. `selection` is the rows that the selected cells touch, and may be empty. */
  actions: (selection: ListedSeed[], all: ListedSeed[]) => ReactNode;
}

export function SeedsScreen({ actions }: Props) {
  const isLoaded = useRows((state) => state.isLoaded);
  const { collection, site } = useApp((state) => state.scope);
  const sheet = useSeedSheet();
  const [file, setFile] = useState<PickedFile>();
  const pick = (picked: File) => attempt(readPicked(picked).then(setFile));
  const drop = useFileDrop(([file]) => pick(file));
  const sheetArea = useRef<HTMLDivElement>(null);

  /** Closes the dialog and then focuses the sheet, which cannot take the focus while the dialog is open. */
  function showImported() {
    flushSync(() => setFile(undefined));
    sheetArea.current?.querySelector<HTMLElement>('[role="grid"]')?.focus();
  }

  return (
    <div className={drop.isOver ? 'seeds drop-target' : 'seeds'} {...drop.handlers}>
      <header className="toolbar">
        <h2 className="spacer">Seeds</h2>
        {actions(sheet.selected, sheet.all)}
        <FileButtons seeds={sheet.all} isNarrowed={collection !== null || site !== null} onPick={pick} />
      </header>
      {isLoaded && (
        <>
          <ImportedSeeds />
          <AddSeeds />
          <SheetTools sheet={sheet} />
          <div ref={sheetArea} className="seed-sheet">
            <Sheet label="Seed spreadsheet" model={sheet.model} />
            {sheet.all.length === 0 && (
              <EmptyState
                icon={Sprout}
                title={collection === null ? 'No seeds yet' : 'No seeds in this collection yet'}
              >
                <p>A seed is the address where a capture starts. Paste one above, or drop a spreadsheet here.</p>
              </EmptyState>
            )}
            {sheet.all.length > 0 && sheet.model.rowCount === 0 && (
              <EmptyState icon={SearchX} title="No seed matches">
                <p>Empty the filter and choose “Any status” to see them all.</p>
              </EmptyState>
            )}
          </div>
          <Refusals refusals={sheet.refusals} onDismiss={sheet.dismissRefusals} />
        </>
      )}
      {file && (
        <ImportDialog key={file.name} file={file} onImported={showImported} onClose={() => setFile(undefined)} />
      )}
    </div>
  );
}
