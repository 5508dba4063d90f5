// Calls to the Go server. They block, so that whatever the page has shown is
// on record even if it is reloaded or killed in the next instant.
import { epoch, putChat } from "./state";
import type { Chat, Message, Person, Report } from "./wire";

function ask<Answer>(name: string, question: unknown): Answer {
  const request = new XMLHttpRequest();
  request.open("POST", `/${epoch}/${name}`, false);
  request.send(JSON.stringify(question));
  if (request.status !== 200) throw new Error(`${name}: ${request.responseText}`);
  return JSON.parse(request.responseText) as Answer;
}

export function report(done: Report): void {
  ask("report", done);
}

export function reportOn(message: Message, kind: string, value?: string): void {
  report({ kind, chatId: message.chatId, messageId: message.id, value });
}

export function history(chat: Chat, from: number, to: number): Message[] {
  return ask("history", { chatId: chat.id, from, to });
}

export function messageWithKey(key: string): Message | null {
  return ask("message", key.split("_").slice(1, 3));
}

export function searchMessages(query: string): Message[] {
  return ask("search", query);
}

/** The chat with a person, which is made if there is none. */
export function chatWith(personId: string): Chat {
  return putChat(ask("chat", personId));
}

/** The account that has a phone number. */
export function lookUp(number: string): Person | null {
  return ask("number", number);
}

async function checked(pending: Promise<Response>): Promise<Response> {
  const response = await pending;
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Answers with null if the message to start before is not stored. */
export async function queryDatabase(query: { chatId: string; ids?: string[]; before?: string; after?: string; count?: number }): Promise<Message[] | null> {
  return (await checked(fetch(`/${epoch}/database`, { method: "POST", body: JSON.stringify(query) }))).json();
}

export async function fetchFile(message: Message): Promise<Blob> {
  const address = `/media?${new URLSearchParams({ chat: message.chatId, id: message.id })}`;
  return (await checked(fetch(address))).blob();
}

export async function uploadFile(file: File): Promise<{ path: string; sha256: string }> {
  return (await checked(fetch("/upload", { method: "POST", body: file }))).json();
}
