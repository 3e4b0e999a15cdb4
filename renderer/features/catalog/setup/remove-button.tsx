import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../../ui/button.tsx';

/** Asks once more before it removes, as a removed file cannot be brought back. */
export function RemoveButton({ name, onRemove }: { name: string; onRemove: () => void }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <Button
      icon={Trash2}
      isDestructive={isAsking}
      aria-label={isAsking ? undefined : `Remove ${name}`}
      onBlur={() => setAsking(false)}
      onPress={() => (isAsking ? onRemove() : setAsking(true))}
    >
      {isAsking ? 'Remove for good' : 'Remove'}
    </Button>
  );
}
