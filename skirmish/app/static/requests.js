// Talking to the server, and saying so when it does not answer.

const here = new URL(location.href);
let token = here.searchParams.get("token");

class Refusal extends Error {
  constructor(problems) {
    super(problems.join("\n"));
    this.problems = problems;
  }
}

// For a `catch`: what the server objected to, or that it did not answer.
export function problemsOf(error) {
  if (!(error instanceof Refusal)) throw error;
  return error.problems.length ? error.problems : ["Skirmish did not answer. When it is back, this page will show whether that was done."];
}

// A browser can be set to refuse all storage.
export function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

if (token) remembered("token", token);

export function address(path, query = {}) {
  return `${path}?${new URLSearchParams({ ...query, ...(token && { token }) })}`;
}

function lost(words) {
  Object.assign(document.querySelector("body > .offline"), { textContent: words, hidden: !words });
}

// After a restart, the tab that Skirmish opens leaves the new token for those that were open already.
function takeNewToken() {
  const latest = remembered("token");
  if (!latest || latest === token) return false;
  token = latest;
  here.searchParams.set("token", token);
  history.replaceState(null, "", here);
  return true;
}

export async function ask(path, query = {}, body = undefined) {
  let reply;
  try {
    reply = await fetch(address(path, query), body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });
  } catch {
    lost(token ? "Skirmish is not running. All that you see is saved: start it again to carry on." : "Waiting for the game master…");
    throw new Refusal([]);
  }
  if (reply.status === 401) {
    if (takeNewToken()) return ask(path, query, body);
    lost("Skirmish has been started again. Open the address that it printed, and this tab will carry on too.");
    throw new Refusal([]);
  }
  lost("");
  const data = await reply.json().catch(() => ({ problems: ["Skirmish could not do that. Its window may say why."] }));
  if (!reply.ok) throw new Refusal(data.problems);
  return data;
}

// `work` returns how many milliseconds to wait before the next time. Returns a way to cut the wait short.
export function keepAsking(work) {
  let wake = () => {};
  let hurried = false;
  (async () => {
    for (;;) {
      hurried = false;
      const wait = await work().catch((error) => {
        if (!(error instanceof Refusal)) reportError(error);
        else if (error.problems.length) lost(error.message);
        return 1000;
      });
      await new Promise((done) => {
        wake = done;
        setTimeout(done, hurried ? 0 : wait);
      });
    }
  })();
  return () => {
    hurried = true;
    wake();
  };
}
