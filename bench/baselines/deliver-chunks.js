// Makes the stand-in deliver its history as fast as it can, and reads none of it. Yields the oldest row's id.
(async () => {
  const scroller = document.querySelector('[data-testid="conversation-panel-messages"]');
  const top = scroller.querySelector('[data-tab="8"]').previousElementSibling;
  const loading = () => top.querySelector('svg[role="status"]') !== null;
  let wake;
  const observer = new MutationObserver(() => wake(true));
  observer.observe(top, { childList: true });
  const changesWithin = (milliseconds) =>
    new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, milliseconds, false);
    });
  for (let stalled = false; top.firstChild; ) {
    // Down while a chunk loads, which releases the latch, and up in the very frame in which it arrives.
    const down = loading() || (stalled && scroller.scrollTop < 120);
    scroller.scrollTop = down ? scroller.scrollTop + 120 : 0;
    stalled = !(await changesWithin(loading() ? 5000 : 100));
  }
  observer.disconnect();
  return scroller.querySelector('[data-id]').dataset.id;
})();
