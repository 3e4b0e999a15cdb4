import '../../ui/listing.css';
import { useState } from 'react';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { ExportDialog, formatsByPurpose } from './export-dialog.tsx';

export function ExportSection() {
  const groups = formatsByPurpose(useEngine('exports.options').value?.formats);
  const [format, setFormat] = useState<string>();
  return (
    <>
      {groups.map(({ heading, formats }) => (
        <table key={heading} className="listing export-formats">
          <caption>{heading}</caption>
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
      ))}
      {format && <ExportDialog format={format} onClose={() => setFormat(undefined)} />}
    </>
  );
}
