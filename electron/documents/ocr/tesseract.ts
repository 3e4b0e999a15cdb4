// Loads the engine of tesseract.js. Its wrapper would start a thread of its own and can download, so it is left out.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { installedFile } from '../../installation.ts';

const NEURAL_NET_ONLY = 1;
const FIND_COLUMNS = 3;
const UPRIGHT = 1;

interface Api {
  Init(folder: null, languages: string, mode: number): number;
  SetPageSegMode(mode: number): void;
  /** Reads the picture at `/input`, and returns 0 if it could. */
  SetImageFile(orientation: number, angle: number): number;
  Recognize(monitor: null): number;
  GetTSVText(page: number): string;
  Clear(): void;
}

interface Core {
  FS: { writeFile(path: string, bytes: Uint8Array): void };
  TessBaseAPI: new () => Api;
}

/** Maps the code of each language to the path of its data. */
export type LanguageFiles = Record<string, string>;

/** Returns a table of the words in a picture, or undefined if the picture cannot be decoded. */
export type Recognize = (picture: Uint8Array) => string | undefined;

export async function loadTesseract(languages: LanguageFiles): Promise<Recognize> {
  const create: (options: object) => Promise<Core> = createRequire(import.meta.url)(
    installedFile('dist', 'tesseract.cjs'),
  );
  const wasmBinary = readFileSync(installedFile('dist', 'tesseract.wasm'));
  const core = await create({ wasmBinary, print() {}, printErr() {}, TesseractProgress() {} });
  for (const [code, path] of Object.entries(languages)) {
    const data = readFileSync(path);
    core.FS.writeFile(`${code}.traineddata`, data[0] === 0x1f && data[1] === 0x8b ? gunzipSync(data) : data);
  }
  const api = new core.TessBaseAPI();
  if (api.Init(null, Object.keys(languages).join('+'), NEURAL_NET_ONLY) !== 0)
    throw new Error('the data of its languages cannot be loaded');
  api.SetPageSegMode(FIND_COLUMNS);
  return (picture) => {
    core.FS.writeFile('/input', picture);
    if (api.SetImageFile(UPRIGHT, 0) !== 0) return undefined;
    api.Recognize(null);
    const table = api.GetTSVText(0);
    api.Clear();
    return table;
  };
}
