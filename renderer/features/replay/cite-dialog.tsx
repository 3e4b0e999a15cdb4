import { Copy, Download } from 'lucide-react';
import { useRef, useState } from 'react';
import { CITATION_STYLES, type CitationStyle, type CitedVersion, citeVersion } from '../../../shared/cite/cite.ts';
import { Button } from '../../ui/button.tsx';
import { copyFrom } from '../../ui/copy.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

interface Props {
  version: CitedVersion;
  /** A visitor's browser can save a file for a reference manager. */
  canSave?: boolean;
  onClose: () => void;
}

export function CiteDialog({ version, canSave, onClose }: Props) {
  const [style, setStyle] = useState<CitationStyle>('chicago');
  const [copied, setCopied] = useState<CitationStyle>();
  const field = useRef<HTMLTextAreaElement>(null);
  const text = citeVersion(version, style);
  const { extension } = CITATION_STYLES[style];

  function copy(): void {
    if (copyFrom(field.current)) setCopied(style);
  }

  return (
    <Dialog title="Cite this version" isDismissable onClose={onClose}>
      <label className="field">
        Style
        <select value={style} onChange={({ target }) => setStyle(target.value as CitationStyle)}>
          {Object.entries(CITATION_STYLES).map(([name, { label }]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <textarea ref={field} readOnly rows={10} aria-label="Citation" value={text} />
      {!version.archivedUrl && (
        <Message kind="warning">
          It has no link to the archived copy. Set an access address under Share, Publish.
        </Message>
      )}
      <footer className="row">
        <span className="muted spacer" role="status">
          {copied === style && 'Copied.'}
        </span>
        {canSave && extension && (
          <a
            className="button"
            download={`citation${extension}`}
            href={`data:text/plain;charset=utf-8,${encodeURIComponent(text)}`}
          >
            <Download /> Save
          </a>
        )}
        <Button onPress={onClose}>Close</Button>
        <Button isPrimary icon={Copy} onPress={copy}>
          Copy
        </Button>
      </footer>
    </Dialog>
  );
}
