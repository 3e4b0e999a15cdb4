const SESSION_NAME =
  /^(?:phpsessid|jsessionid|aspsessionid[a-z]*|asp\.net_sessionid|cfid|cftoken|oscsid|zenid|cgisessid)$/i;
/** These also name conference sessions and stories, so only a long random value gives them away. */
const LIKELY_SESSION_NAME = /^(?:sid|sess_?id|session_?id)$/i;
const RANDOM_VALUE = /^(?=.*\d)(?=.*[a-z])[a-z0-9]{24,}$/i;
const SESSION_IN_PATH = /;(?:jsessionid|phpsessid)=[^/;?#]*|\/\((?:[a-z]\([a-z0-9]{24}\))+\)(?=\/)/gi;

export function splitParameter(parameter: string): [name: string, value: string] {
  const at = parameter.indexOf('=');
  return at < 0 ? [parameter, ''] : [parameter.slice(0, at), parameter.slice(at + 1)];
}

function isSessionId(parameter: string): boolean {
  const [name, value] = splitParameter(parameter);
  return SESSION_NAME.test(name) || (LIKELY_SESSION_NAME.test(name) && RANDOM_VALUE.test(value));
}

/** Returns a form for comparing addresses. The crawler still requests the address as it was found. */
export function withoutSessionIds(address: string): string {
  if (!/[?;(]/.test(address)) return address;
  const url = new URL(address);
  url.pathname = url.pathname.replace(SESSION_IN_PATH, '');
  const kept = url.search
    .slice(1)
    .split('&')
    .filter((parameter) => !isSessionId(parameter))
    .join('&');
  url.search = kept && `?${kept}`;
  return url.href;
}
