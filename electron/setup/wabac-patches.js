// Lists our changes to wabac's source. The build fails if one no longer applies.

/** @type {import('./viewer-build.js').Patch[]} */
export const WABAC_PATCHES = [
  {
    name: 'The pixel ratio is the recorded one, or else 1',
    file: 'collection.ts',
    find: 'extraOpts && Number(extraOpts.pixelRatio) ? extraOpts.pixelRatio : 2;',
    replace: 'Number(response.headers.get(PIXEL_RATIO_FIELD)) || 1;',
    imports: 'import { PIXEL_RATIO_FIELD } from "viewer/paths.ts";',
  },
];
