import { createContext } from 'react';

/** Holds the ID of the crawl whose page is open. */
export const ShownCapture = createContext<string | undefined>(undefined);
