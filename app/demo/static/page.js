// Talks to the server and keeps the page in step with it. The server renders every page, so after a
// change, by a person or by a tool, the page is fetched again and what differs is swapped in.

/** Fires "change" after the page has been brought up to date. */
export const updates = new EventTarget();

const otherTabs = new BroadcastChannel('changes');
let latestRefresh = Promise.resolve();
let noticeTimer = 0;

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** What the server said about the page as it is shown now. */
export function shown() {
  const { page, version, signedIn } = element('page').dataset;
  return { page, version, signedIn: signedIn === 'true' };
}

/** @param {Fields} fields */
export function encode(fields) {
  const form = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    for (const item of [value ?? []].flat()) form.append(name, String(item));
  }
  return form;
}

/**
 * @template {keyof Readings} Path
 * @param {Path} path
 * @param {Fields} fields
 * @returns {Promise<Readings[Path]>}
 */
export async function read(path, fields = {}) {
  return (await request(`/api/${path}?${encode(fields)}`)).json();
}

/**
 * Asks the server for a change, and shows its answer and its effect.
 * @param {string} address
 * @param {Fields} fields
 * @returns {Promise<Answer>}
 */
export async function change(address, fields) {
  /** @type {Answer} */
  const answer = await (await request(address, { method: 'POST', body: encode(fields) })).json();
  otherTabs.postMessage(null);
  notify(answer.message ?? answer.error?.message ?? '');
  // The change is made, so its answer must get through even if the page cannot be redrawn.
  await refresh().catch(reportError);
  return answer;
}

/**
 * Shows another page of the shop in this document, so that the tools stay registered.
 * @param {string} address
 */
export async function show(address) {
  history.pushState(null, '', address);
  await refresh().catch(reportError);
  scrollTo(0, 0);
}

/** Refreshes run one after another, so an older page never replaces a newer one. */
export function refresh() {
  latestRefresh = latestRefresh.then(redraw, redraw);
  return latestRefresh;
}

async function redraw() {
  const fresh = new DOMParser().parseFromString(await (await request(location.href)).text(), 'text/html');
  const focused = document.activeElement?.id;
  document.title = fresh.title;
  Object.assign(element('page').dataset, fresh.getElementById('page')?.dataset);
  for (const id of ['page', 'sheet-order', 'sheet-account']) {
    const part = fresh.getElementById(id);
    if (part) patch(element(id), part);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  updates.dispatchEvent(new Event('change'));
}

/**
 * Replaces only what differs, which keeps typed text, focus and a form that waits for its submit.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function patch(old, fresh) {
  if (old instanceof HTMLDetailsElement && fresh instanceof HTMLDetailsElement) fresh.open = old.open;
  if (old.isEqualNode(fresh)) return;
  const children = [...fresh.childNodes];
  if (old.childNodes.length === children.length && old.cloneNode().isEqualNode(fresh.cloneNode())) {
    for (const [i, child] of children.entries()) patch(old.childNodes[i], child);
  } else {
    old.replaceWith(fresh);
  }
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function request(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (response?.ok) return response;
  const message = response ? `The shop answered with error ${response.status}.` : 'The shop cannot be reached.';
  notify(message);
  throw new Error(message);
}

/** @param {string} message */
function notify(message) {
  element('notice').textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => element('notice').replaceChildren(), 5000);
}

/**
 * Listens for a person's click on a button, which a refresh may replace. A script's click does not count.
 * @param {string} id
 * @param {() => unknown} listener
 */
export function onClick(id, listener) {
  document.addEventListener('click', (event) => {
    if (event.isTrusted && event.target instanceof Element && event.target.id === id) listener();
  });
}

document.addEventListener('submit', (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== 'post') return;
  event.preventDefault();
  const answer = change(form.action, Object.fromEntries(new FormData(form, event.submitter)));
  if (event.agentInvoked) event.respondWith?.(answer);
});
otherTabs.addEventListener('message', refresh);
addEventListener('popstate', refresh);
addEventListener('pageshow', (event) => event.persisted && refresh());
