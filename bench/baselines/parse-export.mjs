// It times itself, in a warm process, and is told the order of the dates.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parseString } from 'whatsapp-chat-parser';
import { answerEach } from './answer.mjs';

await answerEach((path) => {
  const start = performance.now();
  const messages = parseString(readFileSync(path, 'utf8'), { daysFirst: false });
  const milliseconds = performance.now() - start;
  const digest = createHash('sha256');
  for (const { date, author, message } of messages) digest.update(`${date.getTime() / 1000} ${author} ${message.trimEnd()}\n`);
  return { milliseconds, digest: digest.digest('hex') };
});
