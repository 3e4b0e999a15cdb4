export const CALL_CHANNEL = 'stillweb:call';
export const EVENT_CHANNEL = 'stillweb:event';
