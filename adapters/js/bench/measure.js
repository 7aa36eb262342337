const ROUNDS = 31;
const ROUND_MS = 20;
const WARM_UP_MS = 500;

/**
 * The CPU time of one call in milliseconds, from calling for at least `duration`. It is that of the calling thread, as
 * the caller does not wait for V8's optimising compiler.
 * @param {() => unknown} call
 * @param {number} duration
 */
export function timeCall(call, duration) {
  const [cpu, until] = [process.threadCpuUsage(), performance.now() + duration];
  let calls = 0;
  do {
    call();
    calls++;
  } while (performance.now() < until);
  const { user, system } = process.threadCpuUsage(cpu);
  return (user + system) / 1000 / calls;
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Times the calls in turn, round after round, so that the machine's load falls on all alike.
 * @param {(() => unknown)[]} calls
 * @returns {number[][]} for each call, its time in each round
 */
export function interleave(calls) {
  for (const call of calls) timeCall(call, WARM_UP_MS);
  const rounds = Array.from({ length: ROUNDS }, () => calls.map((call) => timeCall(call, ROUND_MS)));
  return calls.map((_, index) => rounds.map((round) => round[index]));
}
