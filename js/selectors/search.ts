import { selectors } from '../selector';
import { pane } from './chatlist';

export const search = selectors('search', {
  box: { css: ['input[data-tab="3"]', '[contenteditable][data-tab="3"]'], when: 'ready' },
  header: { css: ['[data-testid="section-header"]'], within: pane },
  messageHit: { css: ['[data-testid^="chatlist-message-"]'], within: pane },
  /** A click on it sends the query to Meta AI. */
  assistantOffer: { css: ['[data-testid*="meta-ai"]'], within: pane },
  nothingFound: { css: ['[data-testid^="search-no-"]'], within: pane },
  underWay: { css: ['[data-testid^="searching-"]', 'svg[role="status"]'], within: pane },
});

/** These are the sections' headings. In other languages the shape of the rows decides. */
export const sectionWords = {
  chat: /^(chats|conversas|discussions|chat|sohbetler|чаты|チャット|聊天|对话|الدردشات)$/i,
  contact: /^(contacts|contactos|contatos|kontakte|contatti|kontak|kişiler|контакты|連絡先|联系人|جهات الاتصال)$/i,
  shared: /in common|en común|em comum|gemeinsame|en commun|in comune|共通|共同|مشتركة/i,
  message: /^(messages|mensajes|mensagens|nachrichten|messaggi|pesan|mesajlar|сообщения|メッセージ|消息|الرسائل)$/i,
};

/** This marks the offer to send the query to an assistant. */
export const assistantWords = /Meta AI/;

export const lookingWords = /^(looking for|searching|buscando|procurando|pesquisando|suche nach|recherche|جار)|検索中|検索しています|gesucht/i;
