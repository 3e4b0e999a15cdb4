// Tells links and controls that buy, delete, edit, send or log out from pages that only talk about it.

const LOG_OUT =
  '(?:log|sign) ?(?:out|off)|log me out|end session|abmelden|ausloggen|(?:se |me )?d[ée]connecter|d[ée]connexion|' +
  'cerrar sesi[oó]n|salir|sair|terminar sess[aã]o|esci|disconnetti|uitloggen|afmelden|logga ut|logg ut|log ud|' +
  'wyloguj(?: się)?|выйти|выход|çıkış(?: yap)?';

const DESTROYS =
  'delete|del|remove|destroy|erase|purge|deactivate|unsubscribe|revoke|löschen|entfernen|kündigen|supprimer|effacer|' +
  'eliminar|borrar|excluir|apagar|remover|elimina|cancella|rimuovi|verwijderen|verwijder|radera|ta bort|slet|slett|' +
  'usuń|удалить|sil|حذف';

const BUYS =
  'buy|purchase|kaufen|bestellen|bezahlen|acheter|commander|payer|comprar|pagar|acquista|compra|paga|kopen|köp|køb|' +
  'kjøp|kup|zamów|купить|оплатить|заказать|satın al|شراء';

const SENDS =
  'send|resend|senden|absenden|abschicken|envoyer|enviar|invia|verzenden|versturen|skicka|wyślij|отправить|gönder|إرسال';

/** These words often name a page about the action, so they count only together with an object. */
const MAY_ACT = 'discard|trash|subscribe|check ?out|pay|donate|submit|vote|upvote|downvote|cancel';

/** These words are harmless in a link, but not on a button. */
const COMMITS =
  'like|follow|unfollow|confirm|save|apply|book|order|bid|invite|join|report|reset|publish|accept|agree|sign up|register|bestätigen|speichern|confirmer|confirmar|guardar';

const VERB = `${DESTROYS}|${BUYS}|${SENDS}`;

const OBJECT =
  'account|profile|item|post|comment|message|mail|email|user|record|entry|file|order|cart|all|now|this|' +
  'subscription|konto|compte|cuenta|conta|jetzt|maintenant|ahora|agora|ora|nu';

const PHRASE =
  'add to (?:my |shopping )?(?:cart|basket|bag|wish ?list)|(?:empty|clear) (?:cart|basket|trash)|' +
  '(?:place|confirm|complete) (?:my |your )?(?:order|purchase)|(?:order|book) now|close (?:my )?account|' +
  'in den warenkorb|ajouter au panier|a[ñn]adir al carrito|adicionar ao carrinho|aggiungi al carrello|' +
  'in winkelwagen|do koszyka|в корзину';

/** These words are in scripts that have no spaces between words. */
const UNSPACED =
  /ログアウト|削除|購入|送信|カートに|退出|注销|登出|删除|刪除|购买|購買|发送|發送|购物车|提交|로그아웃|삭제|구매|보내기|تسجيل الخروج/;
const UNSPACED_LOG_OUT = /^(?:ログアウト|退出(?:登录)?|注销|登出|로그아웃|تسجيل الخروج)$/;

const ANY_ACTION = new RegExp(`(?:^| )(?:${LOG_OUT}|${VERB.replace('|del|', '|')}|${MAY_ACT}|${PHRASE})(?: |$)`);
const COMMITTING = new RegExp(`^(?:${COMMITS})(?: |$)`);
const LOGS_OUT = new RegExp(`^(?:(?:do|user|account|auth|sso) ?)?(?:${LOG_OUT})(?: (?:now|user|all))?$`);
const SAYS_LOG_OUT = new RegExp(`^(?:${LOG_OUT})(?: \\S+| (?:of|from) .+)?$`);
const BARE_VERB = new RegExp(`^(?:${VERB})$`);
const ANY_VERB = new RegExp(`^(?:${VERB}|${MAY_ACT})$`);
const VERB_AND_NOUN = new RegExp(`^(?:${VERB}|${MAY_ACT}) \\S+$|^\\S+ (?:${VERB})$`);
const COMMAND = new RegExp(
  `^(?:(?:${VERB}|${MAY_ACT}) ?(?:${OBJECT})|(?:${OBJECT}) (?:${VERB})|${PHRASE.replaceAll(' ', ' ?')})$`,
);
/** This matches labels such as "Delete this photo", "Buy now for $5" and "Send to a friend". */
const SPOKEN_COMMAND = new RegExp(
  `^(?:(?:${VERB}|cancel|pay) (?:this|my|your|now|from|to|it|mon|ma|ce|cette|mi|este|esta)|${PHRASE})(?: |$)`,
);
const MAX_COMMAND_WORDS = 4;
const BARE_DESTROYING = new RegExp(`^(?:${DESTROYS})$`);
/** "Del" is a word of its own in several languages. */
const DESTROYS_IN_FULL = DESTROYS.replace('|del|', '|');
const DESTROYING_PHRASE = new RegExp(
  `^(?:${DESTROYS_IN_FULL}|cancel|discard|trash) \\S+$|^\\S+ (?:${DESTROYS_IN_FULL})$`,
);
const DESTROYING_LABEL = new RegExp(`(?:^| )(?:${DESTROYS_IN_FULL}|cancel|discard|trash)(?: |$)`);
/** For a visitor who is not signed in, these only lead to a form. */
const OPENS_FORM = /^(?:submit|pay|donate|check ?out)$/;
const ACTION_TOKEN = /[?&][\w-]*(?:token|nonce|csrf|sesskey|sectok)[\w-]*=[^&]/i;

const EDITS = 'edit|bearbeiten|modifier|[ée]diter|editar|modifica|bewerken|redigera|rediger|edytuj|править|編集|编辑';
const EDITED = '(?:this |the )?(?:page|section|source|text|topic|article|post|form|entry|item)';
const NAMES_EDIT = new RegExp(`^(?:form ?|visual ?)?(?:${EDITS})(?: ?${EDITED})?$`);
const STARTS_WITH_EDIT = new RegExp(`^(?:${EDITS})(?: |$)| (?:bearbeiten|bewerken)$`);
const SAYS_EDIT = new RegExp(
  `^(?:(?:${EDITS})(?: ${EDITED}| (?:cette page|esta p[aá]gina))?|(?:diese )?seite bearbeiten)$`,
);
const EDIT_SEGMENT = /^(?:[_+@]*edit|(?:\w+-)?edit[-_]?(?:page|post|topic)|edit_\w+(?=\.))(?:\.\w+)?$/i;

const ONLY_SUBMITS = new RegExp(`^(?:(?:${SENDS})$|submit)`);
const ACTION_PARAMETER = /^(?:action|act|do|op|cmd|command|task|mode|method|func|function|route)$/;
const REVERTS = /^(?:revert|rollback|(?:un)?lock)$/i;
const STATIC_FILE = /\.(?!php\d?$|aspx?$|ashx$|jsp$|cgi$|pl$|do$|action$|cfm$)[a-z0-9]{1,5}$/i;
const IDENTIFIER = /^(?:\d+|[0-9a-f-]{16,})$/i;

const BOUNDARIES = {
  ascii: [/([a-z])([A-Z])/g, /[^a-z0-9]+/g],
  unicode: [/(\p{Ll})(\p{Lu})/gu, /[^\p{L}\p{M}\p{N}]+/gu],
} as const;

/** `deleteItem`, `delete-item` and `Delete item!` all become `delete item`. */
function words(text: string): string {
  const start = text.slice(0, 500);
  // Most texts are ASCII, for which the patterns are much quicker.
  const [hump, separator] = /[^ -~]/.test(start) ? BOUNDARIES.unicode : BOUNDARIES.ascii;
  return start.replace(hump, '$1 $2').toLowerCase().replace(separator, ' ').trim();
}

/** Judges a button. Leaving one unpressed costs little, so any mention of harm is enough. */
export function mentionsHarm(text: string): boolean {
  return ANY_ACTION.test(words(text)) || COMMITTING.test(words(text)) || UNSPACED.test(text);
}

/** Judges a tab or heading, which may name a topic: "Buy now" is a command, and "How to buy" is not. */
export function isCommand(label: string): boolean {
  const phrase = words(label);
  return isPlainCommand(phrase) || ANY_VERB.test(phrase) || (phrase.split(' ').length <= 2 && mentionsHarm(label));
}

/** Tells whether a label is a form's default one, such as "Submit", which search forms have too. */
export function onlySubmits(label: string): boolean {
  return ONLY_SUBMITS.test(words(label)) || /^\s*(?:送信|提交)\s*$/.test(label);
}

/** Describes a link that is to be judged. */
interface Link {
  url: URL;
  label: string;
  /** This is the label in the form that `words` gives it. */
  phrase: string;
  isStatic: boolean;
  isSignedIn: boolean;
}

/**
 * Returns what following a link may do, or undefined if it only reads. A false alarm loses a page, so neither a
 * headline nor a manual's `sql-delete.html` is taken for an action. A visitor who is not signed in can do less.
 */
export function harmOf(address: string, label: string, isSignedIn: boolean): 'editForm' | 'harmful' | undefined {
  const url = new URL(address);
  const link = { url, label, phrase: words(label), isStatic: STATIC_FILE.test(url.pathname), isSignedIn };
  if (opensEditForm(link)) return 'editForm';
  return pathActs(link) || queryActs(url) || labelActs(link) ? 'harmful' : undefined;
}

/** Judges a link for a visitor who may be signed in. */
export function isHarmfulLink(address: string, label = ''): boolean {
  return harmOf(address, label, true) !== undefined;
}

function isPlainCommand(phrase: string): boolean {
  return (
    SAYS_LOG_OUT.test(phrase) || UNSPACED_LOG_OUT.test(phrase) || COMMAND.test(phrase) || SPOKEN_COMMAND.test(phrase)
  );
}

/** Opening an edit form locks the page in many wikis, whoever opens it. */
function opensEditForm({ url, phrase, isStatic }: Link): boolean {
  if (isStatic && url.search === '') return false;
  for (const [name, value] of url.searchParams) {
    const key = words(name);
    const isAction = ACTION_PARAMETER.test(key) || /action$|^(?:a|view|tab|layout)$/.test(key);
    if (isAction ? NAMES_EDIT.test(words(value)) : NAMES_EDIT.test(key) && !/^(?:0|false|no)$/.test(value)) return true;
  }
  if (isStatic) return false;
  if (SAYS_EDIT.test(phrase) && (url.search !== '' || /this|diese|cette|esta/.test(phrase))) return true;
  const segments = url.pathname.split('/').filter(Boolean);
  const at = segments.findIndex((segment) => EDIT_SEGMENT.test(segment));
  if (at === -1) return false;
  const hasIdentifier = [segments[at - 1], segments[at + 1]].some((segment) => IDENTIFIER.test(segment ?? ''));
  if (hasIdentifier || (url.search !== '' && at === segments.length - 1)) return true;
  return segments.length > 1 && (STARTS_WITH_EDIT.test(phrase) || /^[_+@]/.test(segments[at] ?? ''));
}

/** Tells whether a verb that stands alone names an action that this visitor's GET may carry out. */
function isActingVerb(verb: string, isSignedIn: boolean): boolean {
  return ANY_VERB.test(verb) && (isSignedIn || !OPENS_FORM.test(verb));
}

function pathActs({ url, label, phrase, isStatic, isSignedIn }: Link): boolean {
  const segments = url.pathname.split('/').filter(Boolean);
  const last = segments.findLast((segment) => !IDENTIFIER.test(segment)) ?? '';
  const name = words(last.replace(/\.\w+$/, ''));
  if (isStatic) return /\.html?$/i.test(last) && LOGS_OUT.test(name);
  if (LOGS_OUT.test(name) || COMMAND.test(name)) return true;
  if (/\/(?:cart|basket)\/(?:add|update|clear|empty)\b/i.test(url.pathname)) return true;
  const namesTarget =
    /(?:^\?|&)\w*(?:id|item|product|token)=/i.test(url.search) ||
    segments.slice(-2).some((segment) => IDENTIFIER.test(segment));
  if (!namesTarget) return (isSignedIn ? BARE_VERB : BARE_DESTROYING).test(name) && !isReferenceEntry(label);
  if (isActingVerb(name, isSignedIn)) return true;
  if (!VERB_AND_NOUN.test(name) || IDENTIFIER.test(segments.at(-2) ?? '')) return false;
  // Programs are named like `del_photo.php` or `sendMail`, and pages like `del-rio` or `pay-scales`.
  if (!/^[^_.]+-[^_.]+$/.test(last)) return isSignedIn || !OPENS_FORM.test(name.split(' ')[0] ?? '');
  return DESTROYING_PHRASE.test(name) && (isSignedIn || phrase === '' || DESTROYING_LABEL.test(phrase));
}

/** "remove()" and "DELETE statement" lead into a manual. */
function isReferenceEntry(label: string): boolean {
  return /\w\(\)|\b(?:statement|method|operator|function|command|keyword)\s*$/i.test(label);
}

function queryActs(url: URL): boolean {
  if (url.search === '') return false;
  const isAction = (text: string) => LOGS_OUT.test(text) || BARE_VERB.test(text) || COMMAND.test(text);
  return [...url.searchParams].some(([name, value]) => {
    const key = words(name);
    // Search forms send the name of their button along.
    return ACTION_PARAMETER.test(key)
      ? isAction(words(value)) || REVERTS.test(value)
      : isAction(key) && !onlySubmits(key);
  });
}

function labelActs({ url, label, phrase, isStatic, isSignedIn }: Link): boolean {
  if (phrase === '' || url.hash !== '' || isReferenceEntry(label)) return false;
  if (isStatic && url.search === '')
    return LOGS_OUT.test(phrase) || UNSPACED_LOG_OUT.test(phrase) || COMMAND.test(phrase);
  // "Log out Ann" leads to some endpoint, and "Logout problems" to a page of that name.
  const isTitle = url.search === '' && phrase.includes(' ') && words(url.pathname).endsWith(phrase);
  if (isTitle && SAYS_LOG_OUT.test(phrase) && !/ (?:of|from|everywhere|here|me)\b/.test(phrase))
    return LOGS_OUT.test(phrase);
  if (SAYS_LOG_OUT.test(phrase) || UNSPACED_LOG_OUT.test(phrase) || COMMAND.test(phrase)) return true;
  if (phrase.length <= 8 && UNSPACED.test(phrase)) return true;
  // "Pay your fees by the end of May" is a headline.
  if (SPOKEN_COMMAND.test(phrase)) return isSignedIn || (!isTitle && phrase.split(' ').length <= MAX_COMMAND_WORDS);
  const namesTarget = url.search !== '' || /\d/.test(url.pathname);
  if (BARE_VERB.test(phrase)) return isSignedIn || namesTarget || BARE_DESTROYING.test(phrase);
  if (url.search === '') return false;
  if (isActingVerb(phrase, isSignedIn)) return true;
  if (!VERB_AND_NOUN.test(phrase)) return false;
  // "Pay scales" at `news?id=5` is a headline. An action has a token, or more to say than which item it is.
  return ACTION_TOKEN.test(url.search) || (DESTROYING_PHRASE.test(phrase) && (isSignedIn || url.searchParams.size > 1));
}
