// Loaded with `node --import`: the built main process then gets the double wherever it imports electron.
import { register } from 'node:module';

const double = new URL('electron.js', import.meta.url).href;
const hook = `export const resolve = (name, context, next) => next(name === 'electron' ? ${JSON.stringify(double)} : name, context);`;
register(`data:text/javascript,${encodeURIComponent(hook)}`);
