import { selectors } from '../selector';
import { pane } from './chatlist';

export const window = selectors('window', {
  side: { css: ['#side', pane], when: 'ready' },
  /** Only the newer markup has it. It tells `verify` whether fallbacks are to be expected. */
  newerMarkup: { css: ['[data-testid="chat-list"], [data-testid="cell-frame-container"], [data-testid="conversation-header"]'] },
  login: { css: ['div[data-ref], [data-testid^="link-device"], [data-testid^="link_device"], [id^="link-device"], [data-link-code]'] },
  loading: { css: ['[data-testid="wa-web-loading-screen"], #wa-web-loading-screen', '#app progress, #initial_startup, #splashscreen'] },
  locked: { css: ['[data-testid^="lock-screen"]', '#app input[type="password"]'] },
  dialog: { css: ['[aria-modal="true"]', '[data-animate-modal-popup="true"]'] },
  /** The dialog about several tabs has one button, as that of a crash does, but only it has a label. */
  labelledDialog: { css: ['[data-animate-modal-popup][aria-label]'] },
  dialogButton: { css: ['button, [role="button"]'] },
  /** The bars between the search box and the list. */
  banner: { css: [`#side > :not(${pane})`] },
  icon: { css: ['[data-icon], svg > title'] },
});

/** The picture in the one dialog that we close, which only announces what is new. */
export const announcementIcons = ['wds-picto-whatsapp-outline'];

export const iconAttribute = 'data-icon';

export const offlineIcon = /^(ic-warning|alert-(computer|phone|offline))|wifi-off|cloud-off/;

/** The bars about a restricted account and about the phone's language have the same icon. */
export const otherWarningWords = /restri|eingeschränkt|制限|مقي|language|idioma|sprache|langue|言語|اللغة/i;

/** This is the only button of the dialog that a crash brings up. */
export const reloadWords = /^(reload|volver a cargar|recargar|recarregar|neu laden|recharger|再読み込み|إعادة التحميل)$/i;

/** The button of the dialog that says another window is active. */
export const useHereWords =
  /^(use here|usar aqu[ií]|usar nesta janela|hier (verwenden|benutzen|gebruiken)|utiliser ici|usa qui|gunakan di sini|burada kullan|использовать здесь|ここで使用(する)?|在此使用|(ال)?استخدام هنا)$/i;
