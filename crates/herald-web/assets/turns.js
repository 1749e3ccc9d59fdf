// Keeping up with changes that come faster than their work.

/**
 * Calls made while `work` runs share one more run of it. None waits on a timer.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {() => Promise<T>} Settles after a run that began later than the call.
 */
export function inTurns(work) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<T> | null} */
  let queued = null;
  const begin = () => {
    queued = null;
    return work();
  };
  return () => (queued ??= running = running.then(begin, begin));
}
