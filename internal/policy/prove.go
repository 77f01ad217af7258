package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfetch/mayfetch/internal/catalog"
	"github.com/mayfetch/mayfetch/internal/compare"
	"github.com/mayfetch/mayfetch/internal/phrase"
	"github.com/mayfetch/mayfetch/internal/syntax"
	"github.com/mayfetch/mayfetch/robotstxt"
)

var dialects = []robotstxt.Dialect{robotstxt.RFC, robotstxt.Google}

// prove requires the result to give every crawler, in both dialects, exactly the
// verdicts of its intent. For most, that is the verdicts that it had.
func (g *generator) prove() error {
	result, flipsOf := compare.NewFile([]byte(g.Robots)), g.prover.Memo()
	for _, d := range dialects {
		models := map[string]*compare.RuleSet{}
		for _, a := range g.agents(catalog.Dialect(d.String())) {
			if d == robotstxt.Google && g.cutShort(a.Token) {
				continue
			}
			in := g.intentFor(a)
			want := in.kept
			if key := fmt.Sprintf("%p %v", in.kept, in.added); want == nil || len(in.added) > 0 {
				if models[key] == nil {
					model := compare.NewFile([]byte("User-agent: *\n" + strings.Join(in.lines(), "\n")))
					models[key] = model.Rules(robotstxt.Agent{Dialect: d})
				}
				want = models[key]
			}
			got := result.Rules(a)
			flips, exact := flipsOf(want, got)
			if len(flips) > 0 {
				return wrongVerdict(a, got, flips[0].URL)
			}
			if !exact {
				return fmt.Errorf("the result could not be proved right for %s within the work budget", a.Token)
			}
			// A rule of the owner's may outrank one of ours.
			for _, r := range in.added {
				url := strings.NewReplacer("*", "", "$", "").Replace(r.Pattern)
				winner := got.Matcher().Decide(url).Rule
				ours := slices.ContainsFunc(in.added, func(o robotstxt.Rule) bool { return o.String() == winner.String() })
				if !strings.Contains(r.Pattern, "*") && winner.Line > 0 && winner.Allow != r.Allow && !ours {
					return wrongVerdict(a, got, url)
				}
			}
		}
	}
	return nil
}

// cutShort reports whether Google's parser cannot tell a token from another. It
// reads AI2Bot as AI, so neither name can be proved in its dialect.
func (g *generator) cutShort(token string) bool {
	if token == syntax.Star {
		return false
	}
	if c := g.cat.Lookup(token); c != nil || syntax.Token(token, syntax.Google) != token {
		return syntax.Token(token, syntax.Google) != token
	}
	return slices.ContainsFunc(g.targets, func(t *target) bool {
		cut := syntax.Token(t.Token, syntax.Google)
		return cut != t.Token && syntax.EqualFold(cut, token)
	})
}

func wrongVerdict(a robotstxt.Agent, rules *compare.RuleSet, url string) error {
	d := rules.Matcher().Decide(url)
	why := "no rule matches it"
	if d.Rule.Line > 0 {
		why = fmt.Sprintf("%q decides it", d.Rule)
	}
	return fmt.Errorf("the result would wrongly leave %s %s for %s in the %s dialect, as %s; mend the lines for that crawler first",
		url, map[bool]string{true: "allowed", false: "blocked"}[d.Allowed], a.Token, a.Dialect, why)
}

// explain says what is opened, what the bans cost, and what they cannot do.
func (g *generator) explain(from []byte) {
	// Only an earlier block or a line turned off can have closed what is now open.
	if g.frame.marked || len(g.detached) > 0 || slices.ContainsFunc(g.targets, func(t *target) bool { return t.allow || t.exceptions != nil }) {
		for _, group := range compare.Diff(compare.NewFile(from), compare.NewFile([]byte(g.Robots)), compare.Options{Catalog: g.cat}).Groups {
			if i := slices.IndexFunc(group.Flips, func(f compare.Flip) bool { return f.Allowed }); i >= 0 {
				g.Opens = append(g.Opens, fmt.Sprintf("URLs such as %s, to %s.", group.Flips[i].URL, group.Who()))
			}
		}
	}
	var caveats []string
	byCaveat := map[string][]string{}
	for _, t := range g.targets {
		if !t.block || t.Retired || t.Token == catalog.UsageToken {
			continue
		}
		if g.cat.Lookup(t.Token) == nil && t.Token != syntax.Star {
			g.Limits = append(g.Limits, t.Token+" is no known crawler, purpose or operator. It is written as given, so check its spelling.")
		}
		if t.BlockingCost != "" {
			g.Costs = append(g.Costs, t.Token+": "+t.BlockingCost)
		}
		if caveat := t.Caveat(); caveat != "" && t.Token != syntax.Star {
			if byCaveat[caveat] == nil {
				caveats = append(caveats, caveat)
			}
			byCaveat[caveat] = append(byCaveat[caveat], t.Token)
		}
	}
	for _, caveat := range caveats {
		names := byCaveat[caveat]
		g.Limits = append(g.Limits, fmt.Sprintf("%s%s %s.", phrase.Pick(len(names), "", "Each of "), phrase.List(names, 8), caveat))
	}
	if t := g.find(catalog.UsageToken); t != nil && t.block {
		g.Limits = append(g.Limits, "Search engines still fetch your pages, and what they may train on is up to their control tokens and the draft preference.")
	}
	if len(g.shared) > 0 && slices.ContainsFunc(g.targets, func(t *target) bool { return t.exceptions != nil }) {
		g.Limits = append(g.Limits, "An exception wins over any shared pattern that is no longer than it.")
	}
	if len(g.shared) > 0 {
		g.Limits = append(g.Limits, "Crawlers that ignore the * group, such as AdsBot-Google, follow the shared rules only if they are named.")
	}
	g.Limits = append(g.Limits, "The file is a request. It stops no crawler that hides or disobeys, and takes back nothing already fetched.")
}
