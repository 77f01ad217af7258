import { ask } from "./api";
import { byId, el, messageOf, say } from "./dom";
import { type State, toFragment } from "./state";

const maxFile = 2 << 20;

/** Runs an action, and shows what it returns or throws. */
function on(id: string, event: string, action: () => Promise<string>): void {
  byId(id).addEventListener(event, (e) => {
    e.preventDefault();
    action().then(say, (error) => say(messageOf(error)));
  });
}

async function readFile(file: File): Promise<[text: string, note: string]> {
  if (file.size > maxFile) throw new Error(`${file.name} is larger than 2 MiB. Crawlers read only the first 500 KiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const utf16 = { 65534: "utf-16le", 65279: "utf-16be" }[((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0)];
  try {
    return [new TextDecoder(utf16, { fatal: true }).decode(bytes), utf16 ? " It is UTF-16, which Google cannot read; Download saves it as UTF-8." : ""];
  } catch {
    return [new TextDecoder("windows-1252").decode(bytes), " It is not UTF-8, and was read as Windows-1252: check any accented letters."];
  }
}

export function connectToolbar(state: State, load: (text: string) => void): void {
  const saved = (): string => state.robots.replaceAll("\n", state.lineEnd);
  const picker = byId<HTMLInputElement>("file");
  byId("open").addEventListener("click", () => picker.click());
  on("file", "change", async () => {
    const file = picker.files?.[0];
    if (!file) return "";
    const [text, note] = await readFile(file).finally(() => {
      picker.value = "";
    });
    load(text);
    return `Opened ${file.name}.${note}`;
  });
  on("load", "submit", async () => {
    say("Fetching…");
    const { robots, fetch } = await ask("fetch", { url: byId<HTMLInputElement>("site").value });
    load(robots);
    return `${fetch.url} answered ${fetch.status}. ${fetch.meaning}`;
  });
  on("copy", "click", async () => {
    if (!navigator.clipboard) return "The browser allows copying only over https. Select the text, or download it.";
    await navigator.clipboard.writeText(saved());
    return "Copied the file.";
  });
  on("share", "click", async () => {
    history.replaceState(null, "", await toFragment(state));
    try {
      await navigator.clipboard.writeText(location.href);
      return "Copied a link. The file is in the link itself, and is stored nowhere else.";
    } catch {
      return "The address bar now holds a link to share.";
    }
  });
  on("download", "click", async () => {
    const link = Object.assign(el("a", ""), { download: "robots.txt", href: URL.createObjectURL(new Blob([saved()], { type: "text/plain" })) });
    link.click();
    URL.revokeObjectURL(link.href);
    return "Publish the file as /robots.txt on your site.";
  });
}
