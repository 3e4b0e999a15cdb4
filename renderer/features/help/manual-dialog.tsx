import './manual.css';
import { lazy, Suspense, useCallback, useState } from 'react';
import { showDialog } from '../../app/shown-dialog.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { FIRST_PAGE, type Place } from './manual-files.ts';

const ManualPage = lazy(() => import('./manual-page.tsx'));

/** A reader closes the manual to take a step, and expects to come back to the same page. */
let lastTrail: Place[] = [];

export function ManualDialog({ onClose }: { onClose: () => void }) {
  const [trail, setTrail] = useState(lastTrail);
  const show = useCallback((next: Place[]) => setTrail((lastTrail = next)), []);
  const go = useCallback((place: Place) => show([...lastTrail, place]), [show]);
  return (
    <Dialog title="Help" isWide isDismissable onClose={onClose}>
      <Suspense fallback={<div className="manual" />}>
        <ManualPage place={trail.at(-1) ?? { page: FIRST_PAGE }} onGo={go} />
      </Suspense>
      <footer className="row">
        <Button isDisabled={trail.length === 0} onPress={() => show(trail.slice(0, -1))}>
          Back
        </Button>
        <Button isDisabled={trail.length === 0} onPress={() => show([])}>
          Contents
        </Button>
        <span className="spacer" />
        <Button onPress={() => showDialog('help')}>Keyboard shortcuts</Button>
        <Button onPress={() => showDialog('saveLog')}>Save a log for a bug report…</Button>
        <Button isPrimary onPress={onClose}>
          Close
        </Button>
      </footer>
    </Dialog>
  );
}
