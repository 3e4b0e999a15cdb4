import { Play } from 'lucide-react';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import { attempt } from '../../app/notices.tsx';
import { startCapture, useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';

export function CaptureButton({ selection, all }: { selection: ListedSeed[]; all: ListedSeed[] }) {
  const isBusy = useRunningCrawl() !== undefined;
  const seeds = selection.length > 0 ? selection : all;
  const count = seeds.length.toLocaleString('en');
  if (seeds.length === 0) return null;
  return (
    <Button icon={Play} isDisabled={isBusy} onPress={() => attempt(startCapture(seeds.map(({ url }) => url)))}>
      {selection.length > 0 ? `Capture ${count} selected` : `Capture all ${count}`}
    </Button>
  );
}
