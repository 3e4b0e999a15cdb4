// Tells links and controls that buy, delete, send or log out from pages that only talk about it.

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
const ONLY_SUBMITS = new RegExp(`^(?:(?:${SENDS})$|submit)`);
const ACTION_PARAMETER = /^(?:action|act|do|op|cmd|command|task|mode|method|func|function|route)$/;
const STATIC_FILE = /\.(?!php\d?$|aspx?$|ashx$|jsp$|cgi$|pl$|do$|action$|cfm$)[a-z0-9]{1,5}$/i;
const IDENTIFIER = /^(?:\d+|[0-9a-f-]{16,})$/i;

/** `deleteItem`, `delete-item` and `Delete item!` all become `delete item`. */
function words(text: string): string {
  return text
    .slice(0, 500)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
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

/** Judges a link. A false alarm loses a page, so a manual's `sql-delete.html` is not taken for an action. */
export function isHarmfulLink(address: string, label = ''): boolean {
  const url = new URL(address);
  const isStatic = STATIC_FILE.test(url.pathname);
  return pathActs(url, label, isStatic) || queryActs(url) || labelActs(url, label, isStatic);
}

function isPlainCommand(phrase: string): boolean {
  return (
    SAYS_LOG_OUT.test(phrase) || UNSPACED_LOG_OUT.test(phrase) || COMMAND.test(phrase) || SPOKEN_COMMAND.test(phrase)
  );
}

function pathActs(url: URL, label: string, isStatic: boolean): boolean {
  const segments = url.pathname.split('/').filter(Boolean);
  const last = segments.findLast((segment) => !IDENTIFIER.test(segment)) ?? '';
  const name = words(last.replace(/\.\w+$/, ''));
  if (isStatic) return /\.html?$/i.test(last) && LOGS_OUT.test(name);
  if (LOGS_OUT.test(name) || COMMAND.test(name)) return true;
  if (/\/(?:cart|basket)\/(?:add|update|clear|empty)\b/i.test(url.pathname)) return true;
  const namesTarget =
    /(?:^\?|&)\w*(?:id|item|product|token)=/i.test(url.search) ||
    segments.slice(-2).some((segment) => IDENTIFIER.test(segment));
  if (namesTarget) return ANY_VERB.test(name) || (VERB_AND_NOUN.test(name) && !IDENTIFIER.test(segments.at(-2) ?? ''));
  return BARE_VERB.test(name) && !isReferenceEntry(label);
}

/** "remove()" and "DELETE statement" lead into a manual. */
function isReferenceEntry(label: string): boolean {
  return /\w\(\)|\b(?:statement|method|operator|function|command|keyword)\s*$/i.test(label);
}

function queryActs(url: URL): boolean {
  const isAction = (text: string) => LOGS_OUT.test(text) || BARE_VERB.test(text) || COMMAND.test(text);
  return [...url.searchParams].some(([name, value]) => {
    const key = words(name);
    // Search forms send the name of their button along.
    return ACTION_PARAMETER.test(key) ? isAction(words(value)) : isAction(key) && !onlySubmits(key);
  });
}

function labelActs(url: URL, label: string, isStatic: boolean): boolean {
  const phrase = words(label);
  if (phrase === '' || url.hash !== '' || isReferenceEntry(label)) return false;
  if (isStatic && url.search === '')
    return LOGS_OUT.test(phrase) || UNSPACED_LOG_OUT.test(phrase) || COMMAND.test(phrase);
  // "Log out Ann" leads to some endpoint, and "Logout problems" to a page of that name.
  const isTitle = url.search === '' && phrase.includes(' ') && words(url.pathname).endsWith(phrase);
  if (isTitle && SAYS_LOG_OUT.test(phrase) && !/ (?:of|from|everywhere|here|me)\b/.test(phrase))
    return LOGS_OUT.test(phrase);
  if (isPlainCommand(phrase) || BARE_VERB.test(phrase) || (phrase.length <= 8 && UNSPACED.test(phrase))) return true;
  return url.search !== '' && (ANY_VERB.test(phrase) || VERB_AND_NOUN.test(phrase));
}
