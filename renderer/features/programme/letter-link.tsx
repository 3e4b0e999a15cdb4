import './programme.css';
import { useState } from 'react';
import type { Letter } from '../../../shared/api/seeds.ts';
import { api } from '../../app/api.ts';
import { SaveDialog } from '../../app/save-dialog.tsx';

/** Names a letter, and saves a copy of it to read. */
export function LetterLink({ letter }: { letter: Letter }) {
  const [isSaving, setSaving] = useState(false);
  return (
    <>
      <button
        type="button"
        className="link clip letter-link"
        title={`Save a copy of ${letter.name}`}
        onClick={() => setSaving(true)}
      >
        {letter.name}
      </button>
      {isSaving && (
        <SaveDialog
          title="Save a copy of the letter"
          name={letter.name}
          save={async (to) => `The letter was saved as ${await api.call('letters.save', { letter, to })}.`}
          onClose={() => setSaving(false)}
        />
      )}
    </>
  );
}
