import { ask, type Verdict } from "./api";
import { button, type Child, el, groupText, ruleText, verdictTag } from "./dom";
import type { Editor } from "./editor";
import type { State } from "./state";

const mostShown = 200;
const mostRules = 8;
let chosen = 0;

function lines(text: string): string[] {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}

function explanation(v: Verdict): string {
  if (v.reason === "robots-txt") return "robots.txt itself is always allowed.";
  if (v.reason === "no-group") return "No group applies to this crawler, so all is allowed.";
  if (!v.rule) return `It follows ${groupText(v.group)}, where no rule matches.`;
  const tied = v.matches.some((m) => m.length === v.rule?.length && m.allow !== v.allowed);
  return `It follows ${groupText(v.group)}. ${tied ? "Two rules are equally long, and Allow wins a tie." : "The longest matching rule wins."}`;
}

function rules(v: Verdict, editor: Editor): Child[] {
  return v.matches.slice(0, mostRules).flatMap((rule, i) => {
    const bar = el("div", `bar ${rule.allow ? "good" : "bad"} ${i ? "" : "wins"}`);
    bar.style.width = `${(100 * rule.length) / Math.max(v.rule?.length ?? 0, 20)}%`;
    const length = i ? el("span", "length soft", `${rule.length}`) : el("b", "length", `wins · ${rule.length}`);
    return [button("link", `Line ${rule.line}`, () => editor.reveal(rule.line)), el("code", "", ruleText(rule)), bar, length];
  });
}

export async function showTest(state: State, editor: Editor, signal: AbortSignal): Promise<Child[]> {
  const urls = lines(state.urls);
  const agents = lines(state.agents);
  editor.light(null);
  if (!urls.length || !agents.length) return [el("p", "soft", "Give at least one URL and one crawler.")];
  const { results } = await ask("check", { robots: state.robots, urls, agents }, signal);
  const cards = results.slice(0, mostShown).map((v, i) => {
    const card = el(
      "div",
      "card",
      el("p", "", verdictTag(v.allowed), el("code", "", v.url), " for ", el("b", "", v.agent)),
      el("p", "soft", explanation(v)),
      el("div", "rules", ...rules(v, editor)),
      v.disagreement && el("p", "", el("span", "tag warning", "Parsers disagree"), `${v.disagreement}.`),
    );
    for (const event of ["click", "focusin"]) card.addEventListener(event, () => choose(i));
    return card;
  });
  function choose(n: number): void {
    chosen = n;
    for (const [i, card] of cards.entries()) card.classList.toggle("chosen", i === n);
    editor.light(results[n]?.rule ?? null);
  }
  choose(Math.min(chosen, cards.length - 1));
  return [...cards, results.length > mostShown && el("p", "soft", `Only the first ${mostShown} are shown. mayfetch check --urls takes any number.`)];
}
