import { useState } from 'react';
import { Button } from '../../../ui/button.tsx';

const AT_A_TIME = 30;

/** The engine draws each page when it comes near the view. */
export function PagedDocument({ pathOf, pages }: { pathOf: (page: number) => string; pages: number }) {
  const [shown, setShown] = useState(Math.min(pages, AT_A_TIME));
  return (
    <>
      {Array.from({ length: shown }, (_, at) => (
        <img key={at} src={pathOf(at + 1)} loading="lazy" alt={`Page ${at + 1} of ${pages}`} />
      ))}
      {shown < pages && (
        <Button onPress={() => setShown(Math.min(pages, shown + AT_A_TIME))}>Show more of its {pages} pages</Button>
      )}
    </>
  );
}
