import './folder-chooser.css';
import { Archive, CornerLeftUp, Folder } from 'lucide-react';
import { useEngine } from './queries.ts';

interface Props {
  label: string;
  path: string;
  onChange: (path: string) => void;
  onArchive?: (path: string) => void;
}

export function useDefaultFolder(): string | undefined {
  return useEngine('archives.defaultFolder').value;
}

/** A browser window has no dialog that gives a folder's path, so both hosts use this one. */
export function FolderChooser({ label, path, onChange, onArchive }: Props) {
  const { value: listing, error } = useEngine('folders.list', { path: path || '~' });
  const parent = listing?.parent;
  return (
    <>
      <label className="field">
        {label}
        <input value={path} required spellCheck={false} onChange={(event) => onChange(event.target.value)} />
      </label>
      <div className="folders" role="group" aria-label="Folders">
        <p className="muted clip">{error ?? `In ${listing?.path ?? '…'}`}</p>
        {parent && (
          <button type="button" className="nav-item" onClick={() => onChange(parent)}>
            <CornerLeftUp /> Up one folder
          </button>
        )}
        {listing?.folders.map((folder) => (
          <button
            key={folder.path}
            type="button"
            className="nav-item"
            disabled={folder.isArchive && !onArchive}
            onClick={() => (folder.isArchive ? onArchive : onChange)?.(folder.path)}
          >
            {folder.isArchive ? <Archive className="accent" /> : <Folder />}
            <span className="clip">{folder.name}</span>
            {folder.isArchive && <span className="badge">Archive</span>}
          </button>
        ))}
      </div>
    </>
  );
}
