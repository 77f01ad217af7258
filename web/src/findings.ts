import { ask } from "./api";
import { button, byId, count, el, fill } from "./dom";
import type { Editor } from "./editor";
import type { State } from "./state";

const mostListed = 50;
const mostUnderlined = 500;
const labels = { error: "Error", warning: "Warning", info: "Note" };
const order = Object.keys(labels);

export async function showFindings({ robots }: State, editor: Editor, signal: AbortSignal): Promise<void> {
  const { results } = await ask("lint", { robots }, signal);
  const findings = results.sort((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity));
  editor.annotate(robots, findings.slice(0, mostUnderlined));
  const totals = Object.entries(labels).map(([severity, label]) => count(findings.filter((f) => f.severity === severity).length, label.toLowerCase()));
  fill(byId("totals"), findings.length ? totals.join(", ") : "✓ No problems found");
  fill(
    byId("findings"),
    ...findings.slice(0, mostListed).map(({ fix, ...f }) =>
      el(
        "li",
        "",
        el("div", "", el("span", `tag ${f.severity}`, labels[f.severity]), button("link", `Line ${f.line}`, () => editor.reveal(f.line)), `: ${f.message}. `, el("span", "soft", f.remedy)),
        fix && button("fix", fix.title, () => editor.fix(robots, fix)),
      ),
    ),
    findings.length > mostListed && el("li", "soft", `And ${count(findings.length - mostListed, "more finding")}.`),
  );
}
