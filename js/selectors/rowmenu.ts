// The menu of a chat's row. Its items have no test ids, and stand next to Clear, Block and Exit.
import { selectors } from '../selector';

export const rowmenu = selectors('rowmenu', {
  item: { css: ['[role="menuitem"]', 'li'] },
  /** The choice in the dialog that asks how long to mute. */
  muteForever: { css: ['input[type="radio"][value="Infinity"]'] },
  label: { css: ['label'] },
});

/** Each item shows what it would do, so it changes with the chat's state. */
export const rowItemIcons = {
  pin: ['ic-push-pin'],
  unpin: ['wds-ic-push-pin-slash'],
  mute: ['ic-notifications-off'],
  unmute: ['ic-notifications'],
  archive: ['ic-archive'],
  unarchive: ['ic-unarchive'],
  read: ['wds-ic-chat', 'chat-refreshed'],
  unread: ['ic-unread', 'chat-unread-refreshed'],
};

/** An item with one of these words is never clicked, whatever its icon. */
export const destructiveWords =
  /clear|lock|exit|delete|vaciar|bloque|restringir|salir|eliminar|limpar|trancar|sair|apagar|leeren|sperren|verlassen|löschen|effacer|quitter|supprimer|消去|ロック|退会|削除|مسح|حظر|قفل|الخروج|حذف/i;
