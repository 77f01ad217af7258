// What the page remembers: in the browser's storage as a draft, and in a link's fragment to share.

export interface State {
  robots: string;
  /** The file as loaded, which "What changed" compares with. */
  loaded: string;
  lineEnd: string;
  urls: string;
  agents: string;
  path: string;
  tab: string;
}

const example = `# Edit this file, paste your own, or load a site's.
User-agent: *
Allow: /blog/
Disallow: /blog/drafts/
Allow: /blog/drafts/post-1
Disallow: /*?sort=
Disallow: cart/

User-agent: GPTBot
Disallow: /

Sitemap: https://example.com/sitemap.xml
`;

const initial: State = {
  robots: example,
  loaded: example,
  lineEnd: "\n",
  urls: "/blog/drafts/post-1\n/shoes?sort=price",
  agents: "Googlebot\nGPTBot",
  path: "/",
  tab: "test",
};

const key = "mayfetch.draft.v1";
const linkPrefix = "#v1=";
const maxShared = 4 << 20;

/** Takes only known keys with text in them, for a link can hold anything. */
function parse(json: string): State {
  const found: Record<string, unknown> = JSON.parse(json);
  const state = { ...initial };
  for (const name of Object.keys(initial) as (keyof State)[]) {
    const value = found[name];
    if (typeof value === "string") state[name] = value;
  }
  if (!["\n", "\r\n", "\r"].includes(state.lineEnd)) state.lineEnd = "\n";
  return state;
}

/** Returns this tab's draft, or in a new tab the one that was edited last. */
export function loadDraft(): State {
  try {
    return parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "{}");
  } catch {
    return { ...initial };
  }
}

/** Keeps the draft for this tab and, if it was edited here, for later ones. Reports whether the browser let us. */
export function saveDraft(state: State, edited: boolean): boolean {
  try {
    for (const storage of edited ? [sessionStorage, localStorage] : [sessionStorage]) storage.setItem(key, JSON.stringify(state));
    return true;
  } catch {
    return false;
  }
}

export async function toFragment(state: State): Promise<string> {
  const packed = await new Response(new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  return linkPrefix + btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<State | null> {
  if (!fragment.startsWith(linkPrefix)) return null;
  const binary = atob(fragment.slice(linkPrefix.length).replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (c) => c.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let json = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    json += part.value;
    if (json.length > maxShared) throw new Error("too large");
  }
  return parse(json);
}
