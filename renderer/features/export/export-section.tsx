import '../../ui/listing.css';
import { useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { useQuery } from '../../ui/use-query.ts';
import { loadExportOptions, ExportDialog } from './export-dialog.tsx';

export function ExportSection() {
  const formats = useQuery(loadExportOptions).value?.formats ?? [];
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
