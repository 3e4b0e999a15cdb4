import '../../ui/listing.css';
import { useState } from 'react';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { ExportDialog } from './export-dialog.tsx';

export function ExportSection() {
  const formats = useEngine('exports.options').value?.formats ?? [];
  const [format, setFormat] = useState<string>();
  return (
    <>
      <table className="listing export-formats" aria-label="Formats">
        <tbody>
          {formats.map(({ name, label, about }) => (
            <tr key={name}>
              <th scope="row">{label}</th>
              <td className="muted">{about}</td>
              <td>
                <Button aria-label={`Export as ${label}`} onPress={() => setFormat(name)}>
                  Export…
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {format && <ExportDialog format={format} onClose={() => setFormat(undefined)} />}
    </>
  );
}
