// The policy alone stops scripts and requests. What is removed could navigate or connect in spite of it.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const ACTIVE = 'script, meta, link, base, iframe, frame, object, embed, noscript';

/** Makes the HTML this tab's document. Nothing in it runs, and nothing is fetched. */
export function load(html: string): void {
  const policy = document.createElement('meta');
  policy.httpEquiv = 'Content-Security-Policy';
  policy.content = POLICY;
  document.head.append(policy);

  const saved = new DOMParser().parseFromString(html, 'text/html');
  for (const element of saved.querySelectorAll(ACTIVE)) element.remove();
  document.documentElement.replaceWith(saved.documentElement);
}
