import { type Access, ask } from "./api";
import { button, type Child, el, groupText, verdictTag } from "./dom";
import type { Editor } from "./editor";
import type { State } from "./state";

const titles: Record<string, string> = {
  "ai-training": "AI training",
  "ai-search": "AI search",
  "ai-user": "User-triggered AI",
  search: "Search",
  ads: "Advertising",
  seo: "SEO tools",
  social: "Link previews",
  archive: "Archives",
  other: "Other",
};

const unfolded = new Set(["ai-training"]);

export function ofClass(crawlers: Access[], name: string): Access[] {
  return crawlers.filter((c) => c.class === name && !c.retired);
}

export function tallyTag(blocked: number, total: number): HTMLElement {
  if (blocked === 0) return el("span", "tag good", "✓ All allowed");
  return blocked === total ? el("span", "tag bad", `✕ All ${total} blocked`) : el("span", "tag warning", `${blocked} of ${total} blocked`);
}

function row({ rule, ...c }: Access, editor: Editor): HTMLElement {
  return el(
    "div",
    "crawler",
    verdictTag(c.allowed),
    el("b", "", c.agent),
    el("span", "soft", `${c.control_only ? " (a control token)" : ""} follows ${groupText(c.group)} `),
    rule && button("link", `Line ${rule.line}`, () => editor.reveal(rule.line)),
    !c.allowed && c.caveat && el("p", "", el("span", "tag warning", "Only asked"), `It ${c.caveat}.`),
    c.blocking_cost && el("p", "soft", `${c.allowed ? "If blocked: " : ""}${c.blocking_cost}`),
  );
}

export async function showWho(state: State, editor: Editor, signal: AbortSignal): Promise<Child[]> {
  const { results, headline, preferences } = await ask("who", { robots: state.robots, url: state.path }, signal);
  const classes = Object.entries(titles).map(([name, title]) => {
    const crawlers = ofClass(results, name).sort((a, b) => Number(a.allowed) - Number(b.allowed));
    const summary = el("summary", "", el("b", "", `${title} `), tallyTag(crawlers.filter((c) => !c.allowed).length, crawlers.length));
    const details = el("details", "card", summary, ...crawlers.map((c) => row(c, editor)));
    details.open = unfolded.has(name);
    details.addEventListener("toggle", () => (details.open ? unfolded.add(name) : unfolded.delete(name)));
    return details;
  });
  return [
    el("p", "headline", headline),
    ...classes,
    preferences.length > 0 && el("h3", "", "Preferences, which forbid no fetch"),
    ...preferences.map((p) => el("p", "", el("code", "", p.field), `: ${p.value} `, el("span", "soft", `(${p.status})`))),
  ];
}
