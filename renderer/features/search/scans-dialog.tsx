import { Pause, Play, Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Scanning } from '../../../shared/api/search.ts';
import { messageOf } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { pickFiles, uploadFile } from '../../app/upload.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

/** Most of Tesseract's codes begin with one of ISO 639-2, as in `chi_sim`. */
function languageName(code: string): string {
  const iso = /^[a-z]{3}(?=_|$)/.exec(code)?.[0];
  const name = iso && new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(iso);
  return name ? `${name} (${code})` : code;
}

export function describeScans({ waiting, isPaused }: Scanning): string {
  if (waiting === 0) return 'Every scan and picture has been read.';
  const rest = `OCR has yet to read ${formatCount(waiting, 'file')}`;
  return `${rest}${isPaused ? ', and is paused' : ''}, so there may be more to find.`;
}

async function addLanguages(): Promise<void> {
  for (const file of await pickFiles('.traineddata,.gz', true))
    await api.call('search.addLanguage', { upload: await uploadFile(file) });
}

export function ScansDialog({ scanning, onClose }: { scanning: Scanning; onClose: () => void }) {
  const { waiting, isPaused, languages } = scanning;
  const [problem, setProblem] = useState<string>();
  function run(work: Promise<unknown>) {
    setProblem(undefined);
    work.catch((error: unknown) => setProblem(messageOf(error)));
  }
  return (
    <Dialog title="Scanned text" isDismissable onClose={onClose}>
      <p>
        Stillweb reads the text in scanned documents and in pictures by itself (OCR), on this computer, whenever no
        capture is running.
      </p>
      <div className="row">
        <span className="spacer" role="status">
          {describeScans(scanning)}
        </span>
        {(waiting > 0 || isPaused) && (
          <Button
            icon={isPaused ? Play : Pause}
            onPress={() => run(api.call('search.pauseScanning', { isPaused: !isPaused }))}
          >
            {isPaused ? 'Resume' : 'Pause'}
          </Button>
        )}
      </div>
      <fieldset className="facet">
        <legend>Languages</legend>
        {languages.map(({ code, isAdded }) => (
          <div key={code} className="row saved-search">
            <span className="spacer">{languageName(code)}</span>
            {isAdded && (
              <IconButton
                icon={X}
                label={`Remove ${languageName(code)}`}
                onPress={() => run(api.call('search.removeLanguage', { code }))}
              />
            )}
          </div>
        ))}
      </fieldset>
      <p className="muted">
        For another language, add its file from Tesseract’s tessdata_fast collection, such as fra.traineddata. All scans
        are then read again.
      </p>
      {problem && <Message kind="problem">{problem}</Message>}
      <div className="row">
        <Button icon={Plus} onPress={() => run(addLanguages())}>
          Add a language…
        </Button>
        <span className="spacer" />
        <Button isPrimary onPress={onClose}>
          Close
        </Button>
      </div>
    </Dialog>
  );
}
