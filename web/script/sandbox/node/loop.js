// The event loop. Timers take no time: they only set the order of the callbacks.

export function eventLoop() {
  /** @type {Set<{due: number, callback: () => void, every?: number}>} */
  const timers = new Set();
  /** @type {(() => void)[]} */
  const ticks = [];
  let now = 0;

  /** @type {(callback: Callback, delay?: number, ...values: unknown[]) => {due: number}} */
  const later = (callback, delay = 0, ...values) => {
    const timer = { due: now + delay, callback: () => callback(...values), unref: () => timers.delete(timer) };
    timers.add(timer);
    return timer;
  };
  /** @type {Callback} */
  const cancel = (timer) => timers.delete(timer);

  return {
    later,
    /** @type {Callback} */
    nextTick: (callback, ...values) => void ticks.push(() => callback(...values)),
    runTicks() {
      while (ticks.length) ticks.shift()?.();
    },
    /** The callback that is due first. */
    next() {
      if (timers.size === 0) return undefined;
      const timer = [...timers].reduce((first, other) => (other.due < first.due ? other : first));
      now = timer.due;
      if (timer.every) timer.due += timer.every;
      else timers.delete(timer);
      return timer.callback;
    },
    timers: {
      setTimeout: later,
      /** @type {Callback} */
      setImmediate: (callback, ...values) => later(callback, 0, ...values),
      /** @type {Callback} */
      setInterval: (callback, every) => Object.assign(later(callback, every), { every: every || 1 }),
      clearTimeout: cancel,
      clearInterval: cancel,
    },
  };
}
