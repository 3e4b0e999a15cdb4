export const CALL_CHANNEL = 'stillweb:call';
export const LEND_CHANNEL = 'stillweb:lend';
export const EVENT_CHANNEL = 'stillweb:event';
