package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mayfetch/mayfetch/internal/report"
	"github.com/mayfetch/mayfetch/internal/verdict"
	"github.com/mayfetch/mayfetch/robotstxt"
)

// mostExplained is the most URLs that get an explanation each without --explain.
const mostExplained = 5

type checkOptions struct {
	file, format, dialect string
	agents                []string
	urls                  urlFlags
	explain               bool
}

func (a *app) checkCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check -f FILE -a AGENT... URL...",
		Short: "May these crawlers fetch these URLs, and why?",
		Long: `Check says whether each crawler may fetch each URL, which group applied, and
which rules matched. More than five URLs, or a list, get a table.

Exit 0 if all are allowed, 1 if any is disallowed.`,
		Example: `  mayfetch check -f robots.txt -a Googlebot /blog/drafts/post-1
  mayfetch check -f robots.txt -a GPTBot -a bingbot --urls pages.csv --format csv`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), o, args) },
	}
	cmd.Flags().StringVarP(&o.file, "file", "f", "", "the robots.txt `FILE`: a path, or - for stdin")
	cmd.Flags().StringArrayVarP(&o.agents, "agent", "a", nil, "the `AGENT` to ask for, such as Googlebot; repeat for more")
	cmd.Flags().BoolVar(&o.explain, "explain", false, "explain every verdict, however many there are")
	o.urls.add(cmd, "check the URLs")
	formatFlag(cmd, &o.format, "csv")
	dialectFlag(cmd, &o.dialect)
	return cmd
}

func (a *app) check(_ context.Context, o checkOptions, args []string) error {
	switch {
	case len(o.agents) == 0:
		return errors.New("name a crawler with -a, such as -a Googlebot")
	case len(args) == 0 && o.urls.list == "":
		return errors.New("give a URL or a path to check, or a list with --urls")
	case o.file == "":
		return errors.New("name the robots.txt with -f")
	}
	var agents []robotstxt.Agent
	for _, token := range o.agents {
		agent := robotstxt.Agent{Token: token}
		if o.dialect == "google" || o.dialect == "auto" && strings.Contains(strings.ToLower(token), "google") {
			agent.Dialect = robotstxt.Google
		}
		agents = append(agents, agent)
	}
	body, err := a.readFile(o.file, robotstxt.MaxSize+1)
	if err != nil {
		return err
	}
	a.warnAbout(displayName(o.file), body)
	urls, err := a.openURLs(args, o.urls)
	if err != nil {
		return err
	}
	defer urls.close()

	out := a.verdictWriter(o, agents, len(args))
	checkers := verdict.NewCheckers(body, agents)
	var origins originWatch
	for item := range urls.Seq {
		if item.Err != nil {
			a.fail(item.Err)
			continue
		}
		origins.see(a, item.URL.Origin)
		for _, c := range checkers {
			r := c.Check(item.Text, item.URL)
			if out.Write(&r); !r.Allowed {
				a.raise(statusNo)
			}
		}
	}
	return out.Close()
}

func (a *app) verdictWriter(o checkOptions, agents []robotstxt.Agent, args int) report.Verdicts {
	switch {
	case o.format == "json":
		return report.VerdictsJSON(a.stdout)
	case o.format == "csv":
		return report.VerdictsCSV(a.stdout)
	case o.explain || o.urls.list == "" && args <= mostExplained:
		return a.out.Explanations()
	}
	return a.out.VerdictTable(agents)
}

// originWatch warns, once, when one file is applied to several origins.
type originWatch struct {
	first  string
	warned bool
}

func (w *originWatch) see(a *app, origin string) {
	switch {
	case origin == "" || origin == w.first || w.warned:
	case w.first == "":
		w.first = origin
	default:
		w.warned = true
		a.warn("one file is applied to %s and to %s, but a robots.txt covers one scheme, host and port", w.first, origin)
	}
}
