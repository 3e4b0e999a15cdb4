import '../../ui/listing.css';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Analyser } from '../../../shared/api/analysers.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { reload } from '../../ui/queries.ts';
import { AnalyserDialog } from './analyser-dialog.tsx';

const BUILT_IN = [
  ['Checksums', '*'],
  ['File type', '*'],
  ['Image details', 'image/*'],
  ['PDF details', 'application/pdf'],
];

const SUGGESTED: Analyser[] = [
  { label: 'Unix file', command: 'file --brief {file}', versionCommand: 'file --version', mimePattern: '*' },
  {
    label: 'ExifTool',
    command: 'exiftool {file}',
    versionCommand: 'exiftool -ver',
    mimePattern: 'image/*, audio/*, video/*, application/pdf',
  },
  { label: 'JHOVE', command: 'jhove -h xml {file}', versionCommand: 'jhove', mimePattern: 'image/*, application/pdf' },
  { label: '', command: '', versionCommand: '', mimePattern: '*' },
];

export function Analysers() {
  const { value: analysers } = useEngine('analysers.list');
  const [editing, setEditing] = useState<{ at: number; initial: Analyser }>();
  if (!analysers) return null;

  const store = (all: Analyser[]) => api.call('analysers.set', all).then(() => reload('analysers'));
  const remove = async (at: number) => {
    await store(analysers.toSpliced(at, 1));
    notify({ message: `${analysers[at]?.label} was removed.`, isProblem: false, undo: () => store(analysers) });
  };

  return (
    <>
      <table className="listing" aria-label="Analysers">
        <thead>
          <tr>
            <th style={{ width: '20%' }}>Analyser</th>
            <th>Command</th>
            <th style={{ width: '32%' }}>Types of file</th>
            <th style={{ width: 76 }} aria-label="Actions" />
          </tr>
        </thead>
        <tbody>
          {BUILT_IN.map(([label, types]) => (
            <tr key={label}>
              <td>{label}</td>
              <td className="muted">Built in</td>
              <td colSpan={2}>{types === '*' ? 'All' : types}</td>
            </tr>
          ))}
          {analysers.map((one, at) => (
            <tr key={at}>
              <td>{one.label}</td>
              <td className="command">{one.command}</td>
              <td>{one.mimePattern === '*' ? 'All' : one.mimePattern}</td>
              <td>
                <div className="row actions">
                  <IconButton
                    icon={Pencil}
                    label={`Edit ${one.label}`}
                    onPress={() => setEditing({ at, initial: one })}
                  />
                  <IconButton icon={Trash2} label={`Remove ${one.label}`} onPress={() => attempt(remove(at))} />
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="row">
        {SUGGESTED.filter(({ label }) => !analysers.some((one) => one.label === label)).map((initial) => (
          <Button key={initial.label} icon={Plus} onPress={() => setEditing({ at: analysers.length, initial })}>
            Add {initial.label || 'another program'}
          </Button>
        ))}
      </div>
      <p className="muted">
        The programs must be installed on this computer. The list is yours, and holds for every archive that you open:
        an archive never brings a program of its own.
      </p>
      {editing && (
        <AnalyserDialog
          initial={editing.initial}
          save={(edited) => store(analysers.toSpliced(editing.at, 1, edited))}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
