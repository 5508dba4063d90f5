import { createInterface } from 'node:readline';

/** Answers each line of JSON on standard input with one, until the input ends. */
export async function answerEach(answer) {
  for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify(await answer(JSON.parse(line))));
}
