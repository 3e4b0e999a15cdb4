// Tells links and controls that buy, delete, send or log out from pages that only talk about it.

const LOG_OUT =
  '(?:log|sign) ?(?:out|off)|log me out|end session|abmelden|ausloggen|(?:se |me )?d[ée]connecter|d[ée]connexion|' +
  'cerrar sesi[oó]n|salir|sair|terminar sess[aã]o|esci|disconnetti|uitloggen|afmelden|logga ut|logg ut|log ud|' +
  'wyloguj(?: się)?|выйти|выход|çıkış(?: yap)?';

const VERB =
  'delete|remove|destroy|erase|discard|trash|purge|deactivate|unsubscribe|subscribe|buy|purchase|check ?out|pay|' +
  'donate|send|resend|submit|vote|upvote|downvote|cancel|revoke|' +
  'löschen|entfernen|kaufen|bestellen|senden|absenden|abschicken|bezahlen|kündigen|' +
  'supprimer|effacer|acheter|commander|envoyer|payer|eliminar|borrar|comprar|enviar|pagar|excluir|apagar|remover|' +
  'elimina|cancella|rimuovi|acquista|compra|invia|paga|verwijderen|verwijder|kopen|verzenden|versturen|' +
  'radera|ta bort|köp|skicka|slet|slett|køb|kjøp|usuń|kup|wyślij|zamów|удалить|купить|отправить|оплатить|заказать|' +
  'sil|satın al|gönder|حذف|شراء|إرسال';

const OBJECT =
  'account|profile|item|post|comment|message|mail|email|user|record|entry|file|order|cart|all|now|this|' +
  'subscription|konto|compte|cuenta|conta|jetzt|maintenant|ahora|agora|ora|nu';

const PHRASE =
  'add to (?:my |shopping )?(?:cart|basket|bag|wish ?list)|(?:empty|clear) (?:cart|basket|trash)|' +
  '(?:place|confirm|complete) (?:my |your )?(?:order|purchase)|(?:order|book) now|close (?:my )?account|' +
  'in den warenkorb|ajouter au panier|a[ñn]adir al carrito|adicionar ao carrinho|aggiungi al carrello|' +
  'in winkelwagen|do koszyka|в корзину';

/** Scripts without spaces between words. */
const UNSPACED =
  /ログアウト|削除|購入|送信|カートに|退出|注销|登出|删除|刪除|购买|購買|发送|發送|购物车|提交|로그아웃|삭제|구매|보내기|تسجيل الخروج/;
const UNSPACED_LOG_OUT = /^(?:ログアウト|退出(?:登录)?|注销|登出|로그아웃|تسجيل الخروج)$/;

const ANY_ACTION = new RegExp(`(?:^| )(?:${LOG_OUT}|${VERB}|${PHRASE})(?: |$)`);
const LOGS_OUT = new RegExp(`^(?:(?:do|user|account|auth|sso) ?)?(?:${LOG_OUT})(?: (?:now|user|all))?$`);
const BARE_VERB = new RegExp(`^(?:${VERB})$`);
const LEADING_VERB = new RegExp(`^(?:${VERB})(?: \\S+){0,3}$|^\\S+ (?:${VERB})$`);
const COMMAND = new RegExp(
  `^(?:(?:${VERB}) ?(?:(?:my|your|this|mon|mi) )?(?:${OBJECT})|(?:${OBJECT}) (?:${VERB})|${PHRASE.replaceAll(' ', ' ?')})$`,
);
const ACTION_PARAMETER = /^(?:action|act|do|op|cmd|command|task|mode|method|func|function|route)$/;
const STATIC_FILE = /\.(?!php\d?$|aspx?$|ashx$|jsp$|cgi$|pl$|do$|action$|cfm$)[a-z0-9]{1,5}$/i;
const IDENTIFIER = /^(?:\d+|[0-9a-f-]{16,})$/i;

/** `deleteItem`, `delete-item` and `Delete item!` all become `delete item`. */
function words(text: string): string {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

/** For controls, where leaving one unpressed costs little: any mention is enough. */
export function mentionsHarm(text: string): boolean {
  return ANY_ACTION.test(words(text)) || UNSPACED.test(text);
}

/** For links, where a false alarm loses a page: a manual's `sql-delete.html`, labelled DELETE, is no action. */
export function isHarmfulLink(address: string, label = ''): boolean {
  const url = new URL(address);
  const isStatic = STATIC_FILE.test(url.pathname);
  return pathActs(url, isStatic) || queryActs(url) || labelActs(url, words(label.slice(0, 200)), isStatic);
}

function pathActs(url: URL, isStatic: boolean): boolean {
  const segments = url.pathname.split('/').filter(Boolean);
  const last = segments.findLast((segment) => !IDENTIFIER.test(segment)) ?? '';
  const name = words(last.replace(/\.\w+$/, ''));
  if (isStatic) return /\.html?$/i.test(last) && LOGS_OUT.test(name);
  if (LOGS_OUT.test(name) || BARE_VERB.test(name) || COMMAND.test(name)) return true;
  if (/\/(?:cart|basket)\/(?:add|update|clear|empty)\b/i.test(url.pathname)) return true;
  const namesTarget = /(?:^\?|&)\w*id=/i.test(url.search) || last !== segments.at(-1);
  return namesTarget && name.split(' ').length === 2 && LEADING_VERB.test(name);
}

function queryActs(url: URL): boolean {
  const isAction = (text: string) => LOGS_OUT.test(text) || BARE_VERB.test(text) || COMMAND.test(text);
  return [...url.searchParams].some(([name, value]) => {
    const key = words(name);
    if (ACTION_PARAMETER.test(key)) return isAction(words(value)) || words(value) === 'del';
    // Search forms send the name of their button along.
    return key !== 'submit' && key !== 'send' && isAction(key);
  });
}

function labelActs(url: URL, label: string, isStatic: boolean): boolean {
  if (label === '' || url.hash !== '') return false;
  if (LOGS_OUT.test(label) || UNSPACED_LOG_OUT.test(label) || COMMAND.test(label)) return true;
  if (isStatic && url.search === '') return false;
  if (BARE_VERB.test(label) || (label.length <= 8 && UNSPACED.test(label))) return true;
  return url.search !== '' && LEADING_VERB.test(label);
}
