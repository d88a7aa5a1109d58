// Runs before a document's own scripts, and keeps count of its changes, timers and requests.
(() => {
  const [LONGEST_BRIEF_TIMER, LONGEST_TIMER] = [500, 60000];
  const { URL, Promise, requestAnimationFrame } = window; // a page may use these names for things of its own
  const setTimer = window.setTimeout.bind(window);
  const clearTimer = window.clearTimeout.bind(window);
  const watch = {
    changes: 0,
    stirs: 0, // new content, timers and requests: what a scroll may set off
    timers: new Map(),
    fired: [],
    requests: new Set(),
    nextEvent: () => new Promise((resolve) => (watch.wake = resolve)),
    happen() {
      watch.happened = true;
      watch.wake?.();
    },
    sleep: (milliseconds) => new Promise((resolve) => setTimer(resolve, milliseconds)),
    // A frame that is out of sight is not drawn.
    nextPaint: () =>
      Promise.race([new Promise(requestAnimationFrame), watch.sleep(window === top ? 2000 : 200)]),
    // The children that are shown: a shadow root's in place of its host's, and a slot's assigned nodes.
    childrenOf(node) {
      if (node.shadowRoot) return node.shadowRoot.childNodes;
      const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
      return assigned.length ? assigned : node.childNodes;
    },
    parentOf: (node) => node.assignedSlot || node.parentElement || node.parentNode?.host || null,
    elements() {
      const found = [];
      const stack = document.body ? [document.body] : [];
      while (stack.length) {
        const element = stack.pop();
        found.push(element);
        const children = watch.childrenOf(element);
        for (let i = children.length - 1; i >= 0; i--)
          if (children[i].nodeType === 1) stack.push(children[i]);
      }
      return found;
    },
  };
  Object.defineProperty(window, Symbol.for("model-scraper"), { value: watch });

  const observer = new MutationObserver((mutations) => {
    watch.changes++;
    watch.happen();
    if (
      mutations.some(
        (mutation) => mutation.type !== "attributes" || /^(style|hidden|class)$/.test(mutation.attributeName),
      )
    ) {
      watch.stirs++;
    }
  });
  const observe = (root) =>
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  observe(document);
  // A style sheet that arrives changes what is hidden.
  document.addEventListener("load", () => (watch.changes++, watch.happen()), true);
  document.addEventListener("readystatechange", watch.happen);

  const wrap = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply }));

  wrap(Element.prototype, "attachShadow", (attach, host, options) => {
    const root = Reflect.apply(attach, host, options);
    observe(root);
    watch.changes++;
    watch.happen();
    return root;
  });

  wrap(EventTarget.prototype, "addEventListener", (listen, target, values) => {
    watch.heedsScrolling ||= /^(scroll|wheel|mousewheel|contentvisibility)/.test(values[0]);
    return Reflect.apply(listen, target ?? window, values);
  });
  wrap(IntersectionObserver.prototype, "observe", (start, observer, values) => {
    watch.heedsScrolling = true;
    return Reflect.apply(start, observer, values);
  });
  // A pop-up would load its page unasked.
  wrap(window, "open", (open, _, values) =>
    /^_(self|top|parent)$/.test(values[1]) ? Reflect.apply(open, window, values) : null,
  );

  function fired(timer) {
    if (watch.fired.length < 1000) watch.fired.push(timer);
    watch.happen();
  }

  // Names a timer alike on every page that has the same code.
  function placeOf(callback) {
    const callers = (String(new Error().stack).match(/:\d+(?=\)?$)/gm) || []).join("");
    let hash = 0;
    for (const character of callers + Function.prototype.toString.call(callback).slice(0, 200)) {
      hash = (hash * 31 + character.charCodeAt(0)) | 0;
    }
    return hash;
  }

  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (start, _, [callback, delay, ...rest]) => {
      if (delay > LONGEST_TIMER) return start.call(window, callback, delay, ...rest);
      const action = typeof callback === "function" ? callback : () => (0, eval)(String(callback));
      const timer = { delay: Math.round(delay) || 0, place: placeOf(action) };
      const fire = (...values) => {
        if (name === "setTimeout") watch.timers.delete(id);
        fired(timer);
        return action.apply(window, values);
      };
      const id = start.call(window, fire, delay, ...rest);
      if (timer.delay > LONGEST_BRIEF_TIMER) {
        timer.due = performance.now() + timer.delay;
        timer.fireNow = () => {
          if (!watch.timers.has(id)) return;
          if (name === "setTimeout") clearTimer(id);
          fire(...rest);
        };
      }
      watch.timers.set(id, timer);
      watch.stirs++;
      watch.happen();
      return id;
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (clear, _, [id]) => {
      if (watch.timers.delete(id)) watch.happen();
      return clear.call(window, id);
    });
  }

  // Work that is spread over frames. It stirs nothing, since many pages ask for a frame at every scroll.
  wrap(window, "requestAnimationFrame", (ask, _, [callback]) => {
    // An inner frame that is out of sight would wait for ever.
    if (window !== top || typeof callback !== "function") return ask.call(window, callback);
    const timer = { delay: 0, place: placeOf(callback) };
    const id = ask.call(window, (time) => {
      watch.timers.delete(`frame ${id}`);
      fired(timer);
      callback(time);
    });
    watch.timers.set(`frame ${id}`, timer);
    return id;
  });
  wrap(window, "cancelAnimationFrame", (cancel, _, [id]) => {
    if (watch.timers.delete(`frame ${id}`)) watch.happen();
    return cancel.call(window, id);
  });

  // Returns the function that ends it.
  function begin(address) {
    const request = {
      url: URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href : "",
    };
    watch.requests.add(request);
    watch.stirs++;
    watch.happen();
    return () => (watch.requests.delete(request), watch.happen());
  }

  // Playwright reports a navigation only a moment after it has begun.
  addEventListener("beforeunload", () => setTimer(begin("about:leaving"), 3000));

  wrap(window, "fetch", (send, _, values) => {
    const answer = Reflect.apply(send, window, values);
    const end = begin(String(values[0]?.url ?? values[0]));
    answer.then(end, end);
    return answer;
  });
  const addresses = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (open, request, values) => {
    addresses.set(request, String(values[1]));
    return Reflect.apply(open, request, values);
  });
  wrap(XMLHttpRequest.prototype, "send", (send, request, values) => {
    const result = Reflect.apply(send, request, values);
    if (request.readyState !== XMLHttpRequest.DONE)
      request.addEventListener("loadend", begin(addresses.get(request)));
    return result;
  });
})();
