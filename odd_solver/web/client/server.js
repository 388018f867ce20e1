// The transport to a running `odd-solver serve`.

/**
 * What carries a request to the solver. It takes the request as JSON text.
 * @typedef {{ send(text: string, signal: AbortSignal): Promise<any>, close(): Promise<void> }} Transport
 */

/**
 * @param {URL} base
 * @returns {Transport}
 */
export function connectToServer(base) {
  return {
    async send(text, signal) {
      const { op, id = null } = JSON.parse(text) ?? {};
      if (typeof op !== "string" || !op) {
        const message = "a request is a JSON object with the name of an operation in the field 'op'";
        return { id, error: { code: "bad_request", message, field: "op" } };
      }
      const sent = { method: "POST", headers: { "content-type": "application/json" }, body: text, signal };
      const response = await fetch(new URL(`v1/${encodeURIComponent(op)}`, base), sent).catch((cause) => {
        signal.throwIfAborted();
        throw new Error(`the server at ${base} does not answer; is “odd-solver serve” running there?`, { cause });
      });
      const reply = await response.json().catch(() => signal.throwIfAborted());
      if (reply && (response.ok || reply.error?.code)) return reply;
      throw new Error(`the server at ${base} answered with status ${response.status}, and not as odd-solver does`);
    },

    async close() {},
  };
}
