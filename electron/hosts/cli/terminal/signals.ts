let request: Promise<void> | undefined;

/** Resolves at the first request to stop. A second Ctrl+C ends the process at once; the archive survives that too. */
export function stopRequested(): Promise<void> {
  request ??= new Promise((resolve) => {
    let firstAt: number | undefined;
    const onSignal = () => {
      // A terminal and npm each pass on the same Ctrl+C.
      if (firstAt !== undefined && Date.now() - firstAt > 1000) process.exit(1);
      firstAt ??= Date.now();
      resolve();
    };
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) process.on(signal, onSignal);
  });
  return request;
}
