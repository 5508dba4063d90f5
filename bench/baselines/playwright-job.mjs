// Lists chats, opens one and reads its end, in the stand-in's newer markup. It has no fixed
// wait, reads the fields of a screen concurrently, and checks neither for namesakes nor for holes.
import { chromium } from 'playwright-core';
import { answerEach } from './answer.mjs';

const browser = await chromium.connectOverCDP(process.argv[2]);
const page = browser.contexts()[0].pages().find((candidate) => candidate.url().includes('web.whatsapp.com'));
const chatRows = page.locator('#pane-side [role="row"]');
const scroller = page.getByTestId('conversation-panel-messages');
const filledRows = scroller.locator('[data-id]:has([data-pre-plain-text])');

const withoutMarks = (text) => text.replace(/[\u202a-\u202e]/g, '');
const authorOf = (stamp) => /\] (.*): $/.exec(stamp)[1];
// Emoji are pictures, so no locator gives a message's text.
const textOf = (element) => [...element.firstElementChild.childNodes].map((node) => node.alt ?? node.textContent).join('');

const styles = {
  locators: {
    chats: (count) =>
      Promise.all(
        Array.from({ length: count }, async (_, index) => {
          const row = page.getByTestId(`list-item-${index}`);
          const [name, lastMessage, time, [unread]] = await Promise.all([
            row.getByTestId('cell-frame-title').locator('span[title]').getAttribute('title'),
            row.getByTestId('last-msg-status').getAttribute('title'),
            row.getByTestId('cell-frame-primary-detail').textContent(),
            row.getByTestId('icon-unread-count').allTextContents(),
          ]);
          return { name, lastMessage, time, unread };
        }),
      ),
    async messages(known, wanted) {
      const ids = await filledRows.evaluateAll((rows) => rows.map((row) => row.dataset.id));
      return Promise.all(
        ids.filter((id) => !known.has(id)).slice(-wanted).map(async (id) => {
          const row = scroller.locator(`[data-id="${id}"]`);
          const [stamp, text] = await Promise.all([
            row.locator('[data-pre-plain-text]').getAttribute('data-pre-plain-text'),
            row.locator('[data-testid~="selectable-text"]').first().evaluate(textOf),
          ]);
          return { id, stamp, text };
        }),
      );
    },
  },
  evaluateAll: {
    chats: (count) =>
      chatRows.evaluateAll(
        (rows, length) =>
          Array.from({ length }, (_, index) => {
            const row = rows.find(({ dataset }) => dataset.testid === `list-item-${index}`);
            const part = (id) => row.querySelector(`[data-testid="${id}"]`);
            return {
              name: part('cell-frame-title').querySelector('span[title]').title,
              lastMessage: part('last-msg-status').title,
              time: part('cell-frame-primary-detail').textContent,
              unread: part('icon-unread-count')?.textContent,
            };
          }),
        count,
      ),
    async messages(known, wanted) {
      const shown = await filledRows.evaluateAll((rows) =>
        rows.map((row) => ({
          id: row.dataset.id,
          stamp: row.querySelector('[data-pre-plain-text]').dataset.prePlainText,
          text: [...row.querySelector('[data-testid~="selectable-text"]').firstElementChild.childNodes].map((node) => node.alt ?? node.textContent).join(''),
        })),
      );
      return shown.filter(({ id }) => !known.has(id)).slice(-wanted);
    },
  },
};

/** Puts a row just below the viewport, where it is still filled, and waits for the frame that fills those above. */
const scrollAbove = (id) =>
  scroller.evaluate((element, oldest) => {
    element.scrollTop += element.querySelector(`[data-id="${oldest}"]`).getBoundingClientRect().top - element.getBoundingClientRect().bottom - 100;
    // A new observer reports after the frame's layout and before its paint.
    return new Promise((resolve) => {
      const observer = new ResizeObserver(() => resolve(observer.disconnect()));
      observer.observe(element);
    });
  }, id);

await answerEach(async (job) => {
  const style = styles[job.style];
  const chats = await style.chats(job.chats);
  await chatRows.getByTitle(job.chat, { exact: true }).click({ force: true });
  // A locator's own wait backs off; this one looks in every frame.
  await page.waitForFunction(() => document.querySelector('div#main [data-pre-plain-text]') !== null);
  const messages = [];
  for (;;) {
    messages.unshift(...(await style.messages(new Set(messages.map(({ id }) => id)), job.messages - messages.length)));
    if (messages.length === job.messages) break;
    await scrollAbove(messages[0].id);
  }
  return {
    chats: chats.map((chat) => ({ ...chat, lastMessage: withoutMarks(chat.lastMessage), unread: Number(chat.unread ?? 0) })),
    messages: messages.map(({ id, stamp, text }) => ({ id, author: authorOf(stamp), text })),
  };
});
await browser.close();
