// Loaded with `node --import`: the built main process then gets the double wherever it imports electron.
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

const double = new URL('electron.js', import.meta.url).href;
const renamed = { electron: double, [process.env.DOUBLE_LACKS_MODULE ?? '']: 'node:no-such-module' };
const hook = `export const resolve = (name, context, next) => next(${JSON.stringify(renamed)}[name] ?? name, context);`;

// Electron's own modules exist only in its main thread, where an uncaught error does not end the app.
if (isMainThread) {
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
  process.on('uncaughtException', (error) => console.error(error));
  process.stdin.resume();
}
