package policy

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfetch/mayfetch/internal/catalog"
	"github.com/mayfetch/mayfetch/internal/compare"
	"github.com/mayfetch/mayfetch/internal/edit"
	"github.com/mayfetch/mayfetch/internal/phrase"
	"github.com/mayfetch/mayfetch/internal/syntax"
	"github.com/mayfetch/mayfetch/robotstxt"
)

// Generated is a file that is proved to carry out a policy, and what its owner should know.
type Generated struct {
	Robots string   `json:"robots"`
	Edits  []string `json:"edits"`  // to lines that were there
	Opens  []string `json:"opens"`  // what crawlers gain, against the file as it was given
	Costs  []string `json:"costs"`  // of the bans
	Limits []string `json:"limits"` // what the file cannot stop
}

// generator merges a plan into the owner's file.
type generator struct {
	*plan
	Generated
	cat    *catalog.Catalog
	prover *compare.Prover
	frame  frame
	owners *compare.File // the owner's text
	edited *compare.File // the same, less the lines that would defeat the plan
	// detached holds, in lower case, the tokens whose own groups no longer name them.
	detached map[string]bool
}

// Generate returns from, which may be empty, with a block that carries out the
// policy. It fails unless that is proved, and that nothing else changes.
func Generate(from []byte, policy Policy, cat *catalog.Catalog) (*Generated, error) {
	switch {
	case syntax.Foreign(from) != "":
		return nil, fmt.Errorf("the file is %s, not a robots.txt; start from a plain text file, or from none", syntax.Foreign(from))
	case syntax.LooksUTF16(from):
		return nil, errors.New("the file is UTF-16, which Google cannot read; save it as UTF-8 first")
	case len(from) > robotstxt.MaxSize:
		return nil, errors.New("the file is larger than 500 KiB, so crawlers would not read a block at its end; shorten it first")
	}
	g := generator{Generated: Generated{Edits: []string{}, Opens: []string{}, Costs: []string{}}, cat: cat, prover: compare.NewProver(compare.DefaultBudget), detached: map[string]bool{}}
	var err error
	if g.plan, err = newPlan(policy, cat); err != nil {
		return nil, err
	}
	if g.frame, err = unframe(string(from)); err != nil {
		return nil, err
	}
	g.owners = compare.NewFile([]byte(g.frame.before + g.frame.after))
	g.detach()
	g.edited = compare.NewFile([]byte(g.frame.before + g.frame.after))

	listed := g.owners.Sitemaps()
	groups, sitemaps := g.groups(), slices.DeleteFunc(g.sitemaps, func(url string) bool { return slices.Contains(listed, url) })
	if len(groups)+len(sitemaps) > 0 && g.frame.endsOpen() {
		g.Edits = append(g.Edits, "The group above the block had no rule to end it, so the block starts with an empty Disallow.")
	}
	if g.Robots = g.frame.before + g.frame.after; len(groups)+len(sitemaps) > 0 {
		g.Robots = g.frame.with(groups, sitemaps)
	}
	if len(g.Robots) > robotstxt.MaxSize {
		return nil, errors.New("the result would be larger than 500 KiB, where crawlers stop reading; shorten the file first")
	}
	if err := g.prove(); err != nil {
		return nil, err
	}
	g.explain(from)
	return &g.Generated, nil
}

func (g *generator) closed(f *compare.File, a robotstxt.Agent) bool {
	_, answer := g.prover.Find(f.Rules(a), "/", true)
	return answer == compare.None
}

// defeats reports whether the owner's groups for a target stand against the plan.
func (g *generator) defeats(t *target) bool {
	for _, d := range dialects {
		a := robotstxt.Agent{Token: t.Token, IgnoreStar: t.Token != syntax.Star, Dialect: d}
		if !g.owners.Names(t.Token, d) {
			continue
		}
		if closed := g.closed(g.owners, a); t.allow && closed || t.block && (!closed || t.exceptions != nil) &&
			slices.ContainsFunc(g.prover.Rules(g.owners.Rules(a)), func(r compare.Rule) bool { return r.Allow || t.exceptions != nil }) {
			return true
		}
	}
	return false
}

// detach comments out the user-agent lines of targets whose groups defeat the
// plan, and the lines that are then left with no user-agent above them.
func (g *generator) detach() {
	for _, t := range g.targets {
		if g.defeats(t) {
			g.detached[syntax.Lower(t.Token)] = true
		}
	}
	text, doc := g.frame.before+g.frame.after, g.owners.Doc()
	lines := syntax.Lines(text)
	var before, after []edit.Edit
	for entries := range doc.Groups() {
		var off []int
		var names []string
		orphaned := true
		for _, e := range entries {
			if e.Kind == syntax.UserAgent {
				tokens := append(syntax.Tokens(doc.Value(e), syntax.RFC), syntax.Tokens(doc.Value(e), syntax.Google)...)
				if !slices.ContainsFunc(tokens, func(token string) bool { return g.detached[syntax.Lower(token)] }) {
					orphaned = false
					continue
				}
				names = append(names, doc.Value(e))
			} else if !orphaned || e.Kind == syntax.Sitemap {
				continue
			}
			off = append(off, int(e.Line))
			if at := lines[e.Line-1].Text.Start; at < len(g.frame.before) {
				before = append(before, edit.Insert(at, offMark))
			} else {
				after = append(after, edit.Insert(at-len(g.frame.before), offMark))
			}
		}
		if off != nil {
			g.Edits = append(g.Edits, fmt.Sprintf("Commented out %s: the rules there would defeat the policy for %s.", phrase.Lines(off), phrase.List(names, 5)))
		}
	}
	g.frame.before, g.frame.after = edit.Apply(g.frame.before, before), edit.Apply(g.frame.after, after)
}

// intent is the rules that a crawler is to have: some of the owner's, and ours.
type intent struct {
	kept  *compare.RuleSet // or nil
	added []robotstxt.Rule
}

var ban = robotstxt.Rule{Pattern: "/"}

// intentFor returns what the plan means for a crawler.
func (g *generator) intentFor(a robotstxt.Agent) intent {
	t, choice := g.find(a.Token), g.owners.Choice(a)
	if star := g.find(syntax.Star); t == nil || !t.block && !t.allow {
		// What the policy says of * holds for all who follow that group.
		if star != nil && !a.IgnoreStar && (choice == "" || choice == syntax.Star) {
			inherited := *star
			if t != nil && t != star {
				inherited.exceptions = slices.Concat(star.exceptions, t.exceptions)
			}
			t = &inherited
		}
	}
	if t == nil {
		t = new(target)
	}
	in := intent{kept: g.owners.Rules(a), added: slices.Concat(g.shared, t.exceptions)}
	switch {
	case t.block && t.exceptions == nil:
		return intent{added: []robotstxt.Rule{ban}}
	case t.block:
		return intent{added: slices.Concat(in.added, g.closedWithin(a, t.exceptions), []robotstxt.Rule{ban})}
	case t.allow && g.closed(g.owners, a):
		// It gets the site's general rules, unless those too are a ban.
		anyone := robotstxt.Agent{Token: syntax.Star, Dialect: a.Dialect}
		if in.kept = nil; !a.IgnoreStar && !g.closed(g.owners, anyone) {
			in.kept = g.owners.Rules(anyone)
		}
	case a.Token == catalog.UsageToken, a.IgnoreStar && choice == "" && t.Crawler == nil, t.exceptions == nil && len(g.shared) > 0 && g.closed(g.owners, a):
		in.added = t.exceptions
	}
	return in
}

// closedWithin returns the owner's disallow rules that could fall within an
// exception, which is no reason to lift them.
func (g *generator) closedWithin(a robotstxt.Agent, exceptions []robotstxt.Rule) []robotstxt.Rule {
	if a.Dialect = robotstxt.RFC; g.closed(g.owners, a) {
		a = robotstxt.Agent{Token: syntax.Star}
	}
	return slices.DeleteFunc(g.owners.Rules(a).Matcher().Rules(), func(r robotstxt.Rule) bool {
		return r.Allow || !slices.ContainsFunc(exceptions, func(e robotstxt.Rule) bool {
			prefix, _, _ := strings.Cut(e.Pattern, "*")
			return e.Allow && len(r.Pattern) > len(e.Pattern) && (strings.HasPrefix(r.Pattern, prefix) || strings.Contains(r.Pattern, "*"))
		})
	})
}

// lines returns the intent as lines of a group.
func (in intent) lines() []string {
	rules := in.added
	if in.kept != nil {
		rules = append(in.kept.Matcher().Rules(), rules...)
	}
	var lines []string
	seen := map[string]bool{}
	for _, r := range rules {
		if line := r.String(); !seen[line] && strings.ContainsAny(r.Pattern[:1], "/*") {
			seen[line], lines = true, append(lines, line)
		}
	}
	return lines
}

// groups returns the groups of the block.
func (g *generator) groups() (groups sections) {
	written := map[string]bool{} // tokens with a group in the block, in lower case
	// Star comes first and fallbacks before those who use them, so each crawler
	// is judged after the group that it might follow.
	agents := g.agents("rfc")
	slices.SortStableFunc(agents[1:], func(a, b robotstxt.Agent) int { return len(a.Fallbacks) - len(b.Fallbacks) })
	for _, a := range agents {
		in, t := g.intentFor(a), g.find(a.Token)
		named, banned := g.edited.Names(a.Token, robotstxt.RFC), slices.Equal(in.added, []robotstxt.Rule{ban})
		comment, needed := "", a.Token == syntax.Star && (len(g.signals) > 0 || g.frame.before == "")
		var lines []string
		switch {
		case named:
			lines = intent{added: in.added}.lines()
			if banned && g.closed(g.edited, a) && g.closed(g.edited, robotstxt.Agent{Token: a.Token, Dialect: robotstxt.Google}) == g.edited.Names(a.Token, robotstxt.Google) {
				lines = nil
			}
			needed = needed || lines != nil
		case a.Token == syntax.Star:
			lines = in.lines()
			needed = needed || lines != nil
		default:
			lines = in.lines()
			chosen := t != nil && (t.block || t.exceptions != nil || t.allow && t.precision == catalog.ByToken && a.Token != catalog.UsageToken)
			needed = chosen || !slices.Equal(lines, g.inherited(a, written))
			if t == nil && needed {
				comment = "These would otherwise fall back to a group above. They keep the rules that they had."
			}
		}
		if delay := g.owners.Delay(a); t != nil && t.delay > 0 && !banned && !g.closedBy(in, a) {
			lines, needed = append(lines, "Crawl-delay: "+strconv.FormatFloat(t.delay, 'f', -1, 64)), true
		} else if c := g.cat.Lookup(a.Token); !named && !banned && delay >= 0 && (c == nil || c.CrawlDelay != "no") {
			lines = append(lines, "Crawl-delay: "+strconv.FormatFloat(delay.Seconds(), 'f', -1, 64))
		}
		if !needed {
			continue
		}
		if a.Token == catalog.UsageToken {
			comment = "A preference against AI training (an IETF draft). It forbids no fetch."
		} else if !banned {
			lines = slices.Concat(g.signals, lines)
		}
		written[syntax.Lower(a.Token)] = true
		groups.add(comment, a.Token, lines)
	}
	return groups
}

// closedBy reports whether an intent leaves a crawler as shut out as it was.
func (g *generator) closedBy(in intent, a robotstxt.Agent) bool {
	return in.kept == g.owners.Rules(a) && len(in.added) == 0 && g.closed(g.owners, a)
}

// inherited returns the rules that a crawler with no group of its own would get.
func (g *generator) inherited(a robotstxt.Agent, written map[string]bool) []string {
	tokens := slices.Clone(a.Fallbacks)
	if !a.IgnoreStar {
		tokens = append(tokens, syntax.Star)
	}
	for _, token := range tokens {
		if written[syntax.Lower(token)] || g.edited.Names(token, robotstxt.RFC) {
			return g.intentFor(g.cat.Agent(token, "rfc")).lines()
		}
	}
	return nil
}

// agents returns *, and every crawler that is known or that the file or the plan names.
func (g *generator) agents(dialect catalog.Dialect) []robotstxt.Agent {
	tokens := append([]string{syntax.Star}, catalog.Tokens(g.cat.All())...)
	for _, t := range g.targets {
		tokens = append(tokens, t.Token)
	}
	for _, token := range g.owners.Tokens() {
		// What is done to Foo is done to "Foo Bar" too, for that also names Foo.
		if run := syntax.Token(token, syntax.RFC); run == token || g.find(run) == nil && len(g.shared) > 0 {
			tokens = append(tokens, token)
		}
	}
	var agents []robotstxt.Agent
	seen := map[string]bool{}
	for _, token := range tokens {
		if !seen[syntax.Lower(token)] && (!strings.Contains(token, " ") || g.cat.Lookup(token) == nil || g.find(token) != nil) {
			seen[syntax.Lower(token)], agents = true, append(agents, g.cat.Agent(token, dialect))
		}
	}
	return agents
}
