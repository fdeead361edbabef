// @ts-check
// Runs in an isolated world: it shares the page's DOM, but the page's scripts cannot reach it.
globalThis.chaperone ??= (() => {
  /** @param {object} message */
  const report = (message) => globalThis.__chaperoneWorldReport?.(JSON.stringify(message));

  // A field named "action" or "elements" hides the form's member of that name, so members are read from the prototype.
  /**
   * @template {keyof HTMLFormElement & string} Key
   * @param {HTMLFormElement} form
   * @param {Key} key
   * @returns {HTMLFormElement[Key]}
   */
  const member = (form, key) => Reflect.get(HTMLFormElement.prototype, key, form);

  /** @param {Element} field */
  function isSecret(field) {
    const purpose = field.getAttribute('autocomplete') ?? '';
    const secretPurpose = /(^|\s)(cc-(number|csc|exp(-month|-year)?)|one-time-code|(current|new)-password)(\s|$)/i;
    if (field instanceof HTMLInputElement && field.type === 'password') passwords.add(field);
    return passwords.has(field) || secretPurpose.test(purpose);
  }
  /** A password stays one when "show password" turns its field into text. @type {WeakSet<Element>} */
  const passwords = new WeakSet();

  /** @param {HTMLFormElement} form */
  function factsOf(form) {
    const fields = [...member(form, 'elements')];
    const button = fields
      .filter((field) => field instanceof HTMLButtonElement || field instanceof HTMLInputElement)
      .find((field) => field.type === 'submit' && !field.disabled);
    const method = button?.formMethod || member(form, 'method');
    const secret = fields.filter(isSecret).map((field) => field.getAttribute('name') ?? '');
    return {
      autoSubmit: member(form, 'hasAttribute').call(form, 'toolautosubmit'),
      method: method === 'post' ? 'POST' : 'GET',
      action: button?.hasAttribute('formaction') ? button.formAction : member(form, 'action'),
      secret: [...new Set(secret)].filter(Boolean),
    };
  }

  /**
   * Chromium keeps the options that a select had at first, though it takes those that the page has added since.
   * @param {{ properties?: Record<string, Choices & { items?: Choices }> } | undefined} schema
   * @param {HTMLFormElement} form
   */
  function updateChoices(schema, form) {
    for (const select of [...member(form, 'elements')].filter((field) => field instanceof HTMLSelectElement)) {
      const property = schema?.properties?.[select.name];
      const choices = property?.items ?? property;
      if (!choices) continue;
      const options = [...select.options].filter(({ disabled, value }) => !disabled || choices.enum?.includes(value));
      choices.anyOf = options.map(({ value, text }) => ({ type: 'string', const: value, title: text }));
      choices.enum = options.map(({ value }) => value);
    }
  }

  async function ownTools() {
    const tools = (await document.modelContext?.getTools()) ?? [];
    return new Map(tools.filter((tool) => (tool.source ?? tool.window) === window).map((tool) => [tool.name, tool]));
  }

  /** Shared by the questions that come together, or a page of n forms would be listed n times. @type {ReturnType<typeof ownTools> | undefined} */
  let listing;

  /** @param {string} name */
  async function findTool(name) {
    listing ??= ownTools().finally(() => {
      listing = undefined;
    });
    return (await listing).get(name) ?? (await ownTools()).get(name);
  }

  /**
   * @param {string} name
   * @param {HTMLFormElement} [form]
   */
  async function describe(name, form) {
    if (form) watch(form);
    const tool = await findTool(name);
    const schema = typeof tool?.inputSchema === 'string' ? JSON.parse(tool.inputSchema) : tool?.inputSchema;
    if (form) updateChoices(schema, form);
    return {
      name,
      title: tool?.title,
      inputSchema: JSON.stringify(schema),
      form: form && factsOf(form),
    };
  }

  /** @type {WeakSet<HTMLFormElement>} */
  const watched = new WeakSet();

  /** @param {HTMLFormElement} form */
  function watch(form) {
    if (watched.has(form)) return;
    watched.add(form);
    const name = () => member(form, 'getAttribute').call(form, 'toolname') ?? '';
    // On the root and capturing, so that this runs before any handler of the page's has navigated.
    const root = member(form, 'getRootNode').call(form);
    (root === document ? window : root).addEventListener(
      'submit',
      (event) => event.target === form && event.isTrusted && report({ name: name(), submitted: true }),
      true,
    );
    new MutationObserver(async () => report(await describe(name(), form))).observe(form, {
      subtree: true,
      childList: true,
      attributeFilter: ['action', 'method', 'formaction', 'formmethod', 'type', 'autocomplete'],
    });
  }

  async function list() {
    const forms = [...document.querySelectorAll('form')];
    const described = [...(await ownTools()).values()].map(async ({ name, description, annotations }) => ({
      ...(await describe(
        name,
        forms.find((form) => member(form, 'getAttribute').call(form, 'toolname') === name),
      )),
      description,
      readOnly: annotations?.readOnlyHint,
      consequential: annotations?.consequentialHint,
      untrusted: annotations?.untrustedContentHint,
      debugging: annotations?.debugging,
    }));
    return Promise.all(described);
  }

  /** Resolves after the tasks that are queued now, and those that they queue in turn. */
  async function nextTurn() {
    for (let turn = 0; turn < 2; turn++) await new Promise((resolve) => setTimeout(resolve));
  }

  function showsDialog() {
    const dialogs = document.querySelectorAll('dialog:modal, [aria-modal="true"], [role="alertdialog"]');
    return [...dialogs].some((dialog) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const inView = right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
      return inView && dialog.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    });
  }

  /** What keeps the page, or a frame in it, from having tools. */
  function obstacle() {
    const barred = [...document.querySelectorAll('iframe')].find(
      (frame) => frame.src.startsWith('http') && frame.featurePolicy?.allowsFeature('tools') === false,
    );
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    return {
      status: load?.responseStatus,
      policy: document.featurePolicy?.allowsFeature('tools') === false,
      frame: barred && new URL(barred.src).origin,
    };
  }

  /** @type {{ host: HTMLElement, status: HTMLElement } | undefined} */
  let shown;

  // Styles go through the object model and text through textContent, which no content security policy forbids.
  function makeBanner() {
    const host = document.createElement('div');
    host.popover = 'manual';
    host.style.cssText = `all: initial !important; display: block !important; position: fixed !important;
      inset: 12px 0 auto !important; text-align: center !important; pointer-events: none !important`;
    const status = document.createElement('div');
    status.role = 'status';
    status.ariaLabel = 'Chaperone';
    status.style.cssText = `display: inline-block; max-width: 80vw; padding: 8px 18px; border: 1px solid #ffffff66;
      border-radius: 999px; background: #1c2433; color: #fff; font: 500 14px/20px system-ui, sans-serif;
      box-shadow: 0 4px 16px #0005; overflow: hidden; text-overflow: ellipsis; white-space: nowrap`;
    host.attachShadow({ mode: 'closed' }).append(status);
    return { host, status };
  }

  /** @param {string} text */
  async function banner(text) {
    if (!document.documentElement) await new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));
    shown ??= makeBanner();
    shown.host.remove();
    if (!text) return;
    shown.status.textContent = '';
    document.documentElement.append(shown.host);
    shown.host.showPopover();
    // A live region is read out only when it changes while it is in the page.
    await nextTurn();
    shown.status.textContent = text;
  }

  /** @param {Record<string, string> | null} items */
  function store(items) {
    for (const [key, value] of Object.entries(items ?? {})) localStorage.setItem(key, value);
  }

  const hasWebMCP = () => 'modelContext' in document;

  return { describe, list, nextTurn, showsDialog, obstacle, banner, store, hasWebMCP };
})();
